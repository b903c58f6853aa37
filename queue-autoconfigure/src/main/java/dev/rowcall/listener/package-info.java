/** Internal. Finds {@code @QueueListener} methods and calls listeners. */
@NullMarked
package dev.rowcall.listener;

import org.jspecify.annotations.NullMarked;
