/** Internal. Meters, traces, and each node's report of itself. */
@NullMarked
package dev.rowcall.observation;

import org.jspecify.annotations.NullMarked;
