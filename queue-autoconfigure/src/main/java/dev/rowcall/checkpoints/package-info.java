/** Internal. Where a long job has got to, for its next attempt. */
@NullMarked
package dev.rowcall.checkpoints;

import org.jspecify.annotations.NullMarked;
