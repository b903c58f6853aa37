/** Internal. The web console. */
@NullMarked
package dev.rowcall.console;

import org.jspecify.annotations.NullMarked;
