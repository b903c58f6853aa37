/** The kit for an application's own tests: {@link dev.rowcall.testing.AutoConfigureRowcall} gives them a {@link dev.rowcall.testing.TestJobQueue}. */
@NullMarked
package dev.rowcall.testing;

import org.jspecify.annotations.NullMarked;
