/** Internal. Jobs that must start in time. */
@NullMarked
package dev.rowcall.expiry;

import org.jspecify.annotations.NullMarked;
