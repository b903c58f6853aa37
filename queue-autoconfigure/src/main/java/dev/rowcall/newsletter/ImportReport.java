package dev.rowcall.newsletter;

import java.util.List;
import java.util.Map;

/** What became of the rows of a recipient file. Each row that is not empty counts under one heading. */
public interface ImportReport {

    long added();

    /** Rows whose address the newsletter already had. */
    long duplicates();

    /** Rows with no usable address. */
    long invalid();

    /** Rows of people who must not be mailed. */
    long suppressed();

    /** The first 1,000 duplicate and invalid rows, in the order of their lines. */
    List<Problem> problems();

    /** The first 1,000 rows that were left out for any reason, suppressed ones too, in the order of their lines. */
    default List<Problem> leftOut() {
        return problems();
    }

    /** The file's columns, from left to right. Empty for addresses that came with no file. */
    List<Column> columns();

    /** How one column was read. */
    interface Column {
        /** Its heading or, if it has none, its position, as in {@code #3}. */
        String heading();

        ColumnRole role();

        /**
         * How many rows each value left out. A row counts for the first column that leaves it out. Values after the first
         * 20, such as dates, are counted together under {@code …}.
         */
        Map<String, Long> leftOutByValue();

        /** For a column of yes and no that was not read as consent: how many rows say no, and were not left out for that. Ask about it before you send. */
        long addedWithNo();
    }

    /** Why the row that begins on a line was left out. */
    interface Problem {
        long line();

        String reason();
    }
}
