/** Internal. Pauses, rate limits and concurrency limits. */
@NullMarked
package dev.rowcall.limits;

import org.jspecify.annotations.NullMarked;
