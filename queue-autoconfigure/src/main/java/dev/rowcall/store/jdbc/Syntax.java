package dev.rowcall.store.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * How a database and its driver spell the few things for which SQL has no common form. {@link Placeholders} puts them into a statement.
 * The defaults are the standard's, or the most usual.
 */
public abstract class Syntax {

    /** What {@link #inArray()} is where there are no arrays. It becomes a parameter for each element. */
    protected static final String IN_LIST = "in (?...)";

    /** The time, which goes on in a long transaction where the database allows that. */
    protected String now() {
        return "current_timestamp";
    }

    /** A time plus so many milliseconds, each given as an expression. */
    protected abstract String plusMillis(String time, String millis);

    /** A query of one value from no table. */
    protected String valueOf(String expression) {
        return "values (" + expression + ")";
    }

    /** Follows a column, and is true if its value is in an array parameter. */
    protected String inArray() {
        return "= any(?)";
    }

    /** Ends a query that locks its rows. Empty if the database cannot pass over locked ones. */
    protected String forUpdate() {
        return "for update";
    }

    /** Where there are no partial indexes, an index may have a generated column in the place of this one. */
    protected String inIndex(String column, String index) {
        return column;
    }

    /** Ends an insert that may meet a duplicate. Empty if that error leaves the transaction usable. */
    protected String ifAbsent() {
        return "";
    }

    /** As {@link #ifAbsent()}, where the row is updated next. Two that only shared a lock on it would deadlock then. */
    protected String orLock(String key) {
        return ifAbsent();
    }

    /** Ends a query of a row that is first referred to and then updated, where a foreign key shares a lock that an update waits for. */
    protected String asParent() {
        return "";
    }

    /** Whether a write reaches rows that were committed after the transaction's snapshot, which its queries do not see. */
    protected boolean writesPastSnapshot() {
        return false;
    }

    /** A parameter whose type its place does not tell. */
    protected String parameterAs(String type) {
        return "cast(? as " + type + ")";
    }

    /** Follows a table where any other way to its rows would read or lock more. The index {@code id} is that of their ids. */
    protected String byIndex(String table, String index) {
        return "";
    }

    /** Begins a delete that keeps to an index, as {@link #byIndex} has a query do. */
    protected String deleteFrom(String qualified, String table, String index) {
        return "delete from " + qualified;
    }

    /** Whether it takes {@code (a, b) > (?, ?)}, and starts an index scan there. */
    protected boolean comparesPairs() {
        return false;
    }

    /** Whether an order must name an index's leading columns even where they have one value, for the index to be used. */
    protected boolean ordersByFixedColumns() {
        return true;
    }

    /** Whether its driver takes several statements with parameters in one, and sends them together. */
    protected boolean joinsStatements() {
        return false;
    }

    /** Whether the statement can run as a JDBC batch. */
    protected boolean batches(String statement) {
        return true;
    }

    /** The last word on a statement, once its placeholders are filled. */
    protected String spelled(String statement) {
        return statement;
    }

    /** What is sent for a statement that Hibernate has written. */
    protected String fromJpa(String statement) {
        return statement;
    }

    /** What goes before each statement. */
    protected String prefix(String statement) {
        return "";
    }

    /** What the driver is given for an argument. */
    protected @Nullable Object bound(@Nullable Object argument) {
        return argument instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : argument;
    }

    /** Reads a time without the JVM's zone coming into it. */
    protected Instant time(ResultSet row, int column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    /** What stands around a name that is taken as it is. */
    public String quote() {
        return "\"";
    }

    /** Whether a JPA query finds rows by an index if it is given their ids as one array. */
    public boolean takesArraysFromJpa() {
        return false;
    }

    public final boolean skipsLockedRows() {
        return !forUpdate().isEmpty();
    }

    final boolean hasArrays() {
        return !inArray().equals(IN_LIST);
    }
}
