/** Turns payloads into JSON and back, and tells the user when that would change one. */
@NullMarked
package dev.rowcall.payload;

import org.jspecify.annotations.NullMarked;
