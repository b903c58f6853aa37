/** Internal. This feature's statements. */
@NullMarked
package dev.rowcall.keys.store;

import org.jspecify.annotations.NullMarked;
