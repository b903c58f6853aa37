/** Internal. The job table: enqueueing, payloads, single jobs and retention. */
@NullMarked
package dev.rowcall.job;

import org.jspecify.annotations.NullMarked;
