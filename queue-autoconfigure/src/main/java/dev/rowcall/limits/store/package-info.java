/** Internal. This feature's statements. */
@NullMarked
package dev.rowcall.limits.store;

import org.jspecify.annotations.NullMarked;
