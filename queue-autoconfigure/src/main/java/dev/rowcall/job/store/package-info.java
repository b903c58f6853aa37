/** Internal. The statements of a plain job. */
@NullMarked
package dev.rowcall.job.store;

import org.jspecify.annotations.NullMarked;
