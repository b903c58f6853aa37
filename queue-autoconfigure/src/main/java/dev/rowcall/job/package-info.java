/** Internal. The rules for a plain job: enqueueing, payloads and retention. */
@NullMarked
package dev.rowcall.job;

import org.jspecify.annotations.NullMarked;
