package dev.rowcall.store.jdbc;

import java.sql.Connection;

/** A connection whose transactions are savepoints in another's. No statement on it may commit, or change a setting. */
public interface NestedConnection extends Connection {}
