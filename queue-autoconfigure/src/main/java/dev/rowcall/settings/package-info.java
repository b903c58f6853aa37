/** Internal. The properties, and the rules for their values. */
@NullMarked
package dev.rowcall.settings;

import org.jspecify.annotations.NullMarked;
