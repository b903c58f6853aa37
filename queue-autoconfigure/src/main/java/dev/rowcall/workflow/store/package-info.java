/** Internal. This feature's statements. */
@NullMarked
package dev.rowcall.workflow.store;

import org.jspecify.annotations.NullMarked;
