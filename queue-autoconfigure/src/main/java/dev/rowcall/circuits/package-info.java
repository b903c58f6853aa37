/** Internal. Circuit breakers, which hold jobs back while they would only fail. */
@NullMarked
package dev.rowcall.circuits;

import org.jspecify.annotations.NullMarked;
