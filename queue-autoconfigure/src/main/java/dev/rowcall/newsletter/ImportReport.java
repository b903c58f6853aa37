package dev.rowcall.newsletter;

import java.util.List;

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

    /** Why the row that begins on a line was left out. */
    interface Problem {
        long line();

        String reason();
    }
}
