/** Internal. Workflows: one run of a method from its records, and what wakes it for the next. */
@NullMarked
package dev.rowcall.workflow;

import org.jspecify.annotations.NullMarked;
