/** Internal. This feature's statements. */
@NullMarked
package dev.rowcall.schedules.store;

import org.jspecify.annotations.NullMarked;
