/** Internal. Runs a listener's method as a {@link dev.rowcall.Workflow}. */
@NullMarked
package dev.rowcall.workflow;

import org.jspecify.annotations.NullMarked;
