package dev.rowcall.store.jdbc;

/**
 * How a database spells the few things for which SQL has no common form. {@link Placeholders} puts them into a statement.
 *
 * @param now the time, which goes on in a long transaction where the database allows that
 * @param nowPlusMillis the time plus a parameter of milliseconds
 * @param inArray follows a column, and is true if its value is in an array parameter
 * @param skipLocked ends a query that locks its rows and passes over locked ones; empty if the database cannot
 * @param ifAbsent ends an insert that may meet a duplicate; empty if that error leaves the transaction usable
 * @param comparesPairs whether it takes {@code (a, b) > (?, ?)}, and starts an index scan there
 * @param joinsStatements whether its driver takes several statements with parameters in one, and sends them together
 */
public record Syntax(
        String now,
        String nowPlusMillis,
        String inArray,
        String skipLocked,
        String ifAbsent,
        boolean comparesPairs,
        boolean joinsStatements) {

    public boolean skipsLockedRows() {
        return !skipLocked.isEmpty();
    }
}
