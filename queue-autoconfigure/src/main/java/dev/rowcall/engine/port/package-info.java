/** Internal. The interfaces through which the engine reaches the database, and the values that pass through them. */
@NullMarked
package dev.rowcall.engine.port;

import org.jspecify.annotations.NullMarked;
