/** Internal. HSQLDB. */
@NullMarked
package dev.rowcall.store.hsqldb;

import org.jspecify.annotations.NullMarked;
