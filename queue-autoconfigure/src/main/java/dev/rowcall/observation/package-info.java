/** Internal. Micrometer meters. */
@NullMarked
package dev.rowcall.observation;

import org.jspecify.annotations.NullMarked;
