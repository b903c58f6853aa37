/** Internal. Wiring, properties and lifecycle. */
@NullMarked
package dev.rowcall.autoconfigure;

import org.jspecify.annotations.NullMarked;
