package dev.rowcall.store.postgresql;

import dev.rowcall.store.jdbc.Syntax;
import java.util.regex.Pattern;

/** PostgreSQL's spellings. In an update or a delete, Citus takes only immutable functions of a column. */
final class PostgresSyntax extends Syntax {

    private static final Pattern CONCAT = Pattern.compile("concat\\(([\\w.]+), ''\\)");

    private final boolean citus;

    PostgresSyntax(boolean citus) {
        this.citus = citus;
    }

    @Override
    protected String spelled(String statement) {
        return citus ? CONCAT.matcher(statement).replaceAll("($1 || '')") : statement;
    }

    @Override
    protected String now() {
        return "statement_timestamp()";
    }

    /** An interval of milliseconds alone, unlike one of days, does not follow the session's daylight saving time. */
    @Override
    protected String plusMillis(String time, String millis) {
        String interval = " + " + millis + " * interval '1 millisecond'";
        return citus ? "timezone('UTC', timezone('UTC', " + time + ")" + interval + ")" : time + interval;
    }

    @Override
    protected String forUpdate() {
        return "for no key update";
    }

    @Override
    protected String ifAbsent() {
        return "on conflict do nothing";
    }

    @Override
    protected boolean comparesPairs() {
        return true;
    }

    @Override
    public boolean takesArraysFromJpa() {
        return true;
    }

    @Override
    protected boolean joinsStatements() {
        return true;
    }
}
