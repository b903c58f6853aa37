/** Internal. The checkpoints' statements. */
@NullMarked
package dev.rowcall.checkpoints.store;

import org.jspecify.annotations.NullMarked;
