/** Internal. The tags' statements. */
@NullMarked
package dev.rowcall.tags.store;

import org.jspecify.annotations.NullMarked;
