/** Internal. This feature's statements. */
@NullMarked
package dev.rowcall.circuits.store;

import org.jspecify.annotations.NullMarked;
