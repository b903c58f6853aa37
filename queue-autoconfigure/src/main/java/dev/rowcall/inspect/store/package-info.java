/** Internal. The statements by which nodes report. */
@NullMarked
package dev.rowcall.inspect.store;

import org.jspecify.annotations.NullMarked;
