package dev.rowcall.store.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The current row of a query. Columns count from 1. */
public final class ResultRow {

    private final ResultSet row;
    private final Syntax syntax;

    ResultRow(ResultSet row, Syntax syntax) {
        this.syntax = syntax;
        this.row = row;
    }

    /** Zero for null. */
    public long number(int column) throws SQLException {
        return row.getLong(column);
    }

    public @Nullable Long numberOrNull(int column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }

    public Long[] numbers(int column) throws SQLException {
        return (Long[]) row.getArray(column).getArray();
    }

    public int integer(int column) throws SQLException {
        return row.getInt(column);
    }

    public @Nullable Integer integerOrNull(int column) throws SQLException {
        int value = row.getInt(column);
        return row.wasNull() ? null : value;
    }

    public boolean flag(int column) throws SQLException {
        return row.getBoolean(column);
    }

    public String text(int column) throws SQLException {
        return row.getString(column);
    }

    public @Nullable String textOrNull(int column) throws SQLException {
        return row.getString(column);
    }

    public Instant time(int column) throws SQLException {
        return syntax.time(row, column);
    }

    public @Nullable Instant timeOrNull(int column) throws SQLException {
        return row.getString(column) == null ? null : time(column);
    }
}
