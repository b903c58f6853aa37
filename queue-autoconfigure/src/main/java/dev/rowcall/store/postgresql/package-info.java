/** Internal. The SQL that only PostgreSQL takes, and LISTEN/NOTIFY. */
@NullMarked
package dev.rowcall.store.postgresql;

import org.jspecify.annotations.NullMarked;
