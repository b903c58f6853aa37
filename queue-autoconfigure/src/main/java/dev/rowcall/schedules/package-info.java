/** Internal. Recurring jobs. */
@NullMarked
package dev.rowcall.schedules;

import org.jspecify.annotations.NullMarked;
