/** Internal. Background work in rounds, with its threads, time and health. It knows nothing of jobs. */
@NullMarked
package dev.rowcall.task;

import org.jspecify.annotations.NullMarked;
