/** Internal. What a dialect needs, in SQL that most databases take. */
@NullMarked
package dev.rowcall.store.standard;

import org.jspecify.annotations.NullMarked;
