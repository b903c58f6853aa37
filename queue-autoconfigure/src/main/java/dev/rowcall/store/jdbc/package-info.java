/** Internal. Connections, and running statements on them. It knows no table. */
@NullMarked
package dev.rowcall.store.jdbc;

import org.jspecify.annotations.NullMarked;
