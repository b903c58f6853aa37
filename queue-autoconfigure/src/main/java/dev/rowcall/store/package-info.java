/** Internal. The engine's storage ports on JPA and JDBC, written once for every queue table and database. */
@NullMarked
package dev.rowcall.store;

import org.jspecify.annotations.NullMarked;
