package dev.rowcall.store;

import dev.rowcall.engine.Hint;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** The inserts that need a database's own SQL to be fast, or to meet a duplicate without ending the transaction. */
public interface Inserts {

    /** Inserts the jobs in order. One whose unique key is held is left out, and gets the id of the holder. */
    Inserted jobs(Tx tx, String queue, Origin origin, List<NewJob> jobs);

    /**
     * Adds so many turns to each order key, and returns its last turn. The keys are locked, in order, until the
     * transaction ends.
     */
    Map<String, Long> turns(Tx tx, String queue, SortedMap<String, Integer> counts);

    /** Runs an INSERT of one row, and returns false if a unique index refused it. */
    boolean ifAbsent(Tx tx, String insert, @Nullable Object... arguments);

    /** Inserts a DRAFT under a new id, stepping past ids that other programs picked. */
    long newsletter(Tx tx, String content, @Nullable String subject, @Nullable String from, boolean template);

    /** Inserts, in order, those whose address the newsletter does not have yet, and returns their addresses. */
    Set<String> recipients(Tx tx, long newsletterId, List<NewRecipient> recipients);

    /** Who enqueues, and in which trace. */
    record Origin(String node, @Nullable String trace) {}

    /** The ids in the order of the jobs, and where claims may find them. */
    record Inserted(List<Long> ids, List<Hint> hints) {}

    /** An address as it was typed, and the values of the template's fields as JSON. */
    record NewRecipient(
            String email, @Nullable String name, @Nullable String fields) {}
}
