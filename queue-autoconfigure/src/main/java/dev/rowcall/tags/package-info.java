/** Internal. Tags, and the erasure of all that has one. */
@NullMarked
package dev.rowcall.tags;

import org.jspecify.annotations.NullMarked;
