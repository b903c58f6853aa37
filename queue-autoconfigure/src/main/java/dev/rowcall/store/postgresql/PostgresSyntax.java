package dev.rowcall.store.postgresql;

import dev.rowcall.store.jdbc.Syntax;

/** PostgreSQL's spellings. */
final class PostgresSyntax extends Syntax {

    @Override
    protected String now() {
        return "statement_timestamp()";
    }

    /** An interval of milliseconds alone, unlike one of days, does not follow the session's daylight saving time. */
    @Override
    protected String plusMillis(String time, String millis) {
        return time + " + " + millis + " * interval '1 millisecond'";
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
