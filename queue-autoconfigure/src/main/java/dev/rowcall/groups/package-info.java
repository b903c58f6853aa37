/** Internal. Groups of jobs, and their follow-ups. */
@NullMarked
package dev.rowcall.groups;

import org.jspecify.annotations.NullMarked;
