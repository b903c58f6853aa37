/** Internal. This feature's statements. */
@NullMarked
package dev.rowcall.expiry.store;

import org.jspecify.annotations.NullMarked;
