/** Internal. Read-only views for operators. */
@NullMarked
package dev.rowcall.inspect;

import org.jspecify.annotations.NullMarked;
