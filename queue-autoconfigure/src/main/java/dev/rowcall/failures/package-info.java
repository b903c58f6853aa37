/** Internal. Listeners for jobs that have failed for good. */
@NullMarked
package dev.rowcall.failures;

import org.jspecify.annotations.NullMarked;
