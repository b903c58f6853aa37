/** The outbox: queues whose jobs go to a broker. */
@NullMarked
package dev.rowcall.forward;

import org.jspecify.annotations.NullMarked;
