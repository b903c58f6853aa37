/** Internal. This feature's statements. */
@NullMarked
package dev.rowcall.failures.store;

import org.jspecify.annotations.NullMarked;
