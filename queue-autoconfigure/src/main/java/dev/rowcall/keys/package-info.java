/** Internal. Unique keys, debounce and order keys. */
@NullMarked
package dev.rowcall.keys;

import org.jspecify.annotations.NullMarked;
