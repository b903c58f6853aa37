/** Internal. Installs the tables and maps them, at start-up. */
@NullMarked
package dev.rowcall.store.schema;

import org.jspecify.annotations.NullMarked;
