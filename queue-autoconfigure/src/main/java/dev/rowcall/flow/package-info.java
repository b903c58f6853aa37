/** Internal. Limits, keys, schedules, groups and topics, each in a class of its own on top of plain jobs. */
@NullMarked
package dev.rowcall.flow;

import org.jspecify.annotations.NullMarked;
