/** A newsletter application on Rowcall. */
@NullMarked
package dev.rowcall.sample;

import org.jspecify.annotations.NullMarked;
