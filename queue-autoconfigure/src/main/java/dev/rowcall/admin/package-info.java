/** Internal. What {@link dev.rowcall.JobAdmin} does. */
@NullMarked
package dev.rowcall.admin;

import org.jspecify.annotations.NullMarked;
