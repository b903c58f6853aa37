/** Internal. The Actuator health component and endpoint. */
@NullMarked
package dev.rowcall.actuate;

import org.jspecify.annotations.NullMarked;
