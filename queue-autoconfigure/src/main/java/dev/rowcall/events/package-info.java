/** Internal. Turns the application's events into jobs. */
@NullMarked
package dev.rowcall.events;

import org.jspecify.annotations.NullMarked;
