/** Internal. The test kit's implementation. */
@NullMarked
package dev.rowcall.testing.manual;

import org.jspecify.annotations.NullMarked;
