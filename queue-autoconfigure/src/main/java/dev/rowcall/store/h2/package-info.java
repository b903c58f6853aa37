/** Internal. H2. */
@NullMarked
package dev.rowcall.store.h2;

import org.jspecify.annotations.NullMarked;
