package dev.rowcall.store;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The inserts that need a database's own SQL to be fast, or to meet a duplicate without ending the transaction. */
public interface Inserts {

    /** Runs an INSERT of one row, and returns false if a unique index refused it. */
    boolean ifAbsent(Tx tx, String insert, @Nullable Object... arguments);

    /** Inserts a DRAFT under a new id, stepping past ids that other programs picked. */
    long newsletter(Tx tx, String content, @Nullable String subject, @Nullable String from, boolean template);

    /** Inserts, in order, those whose address the newsletter does not have yet, and returns their addresses. */
    Set<String> recipients(Tx tx, long newsletterId, List<NewRecipient> recipients);

    /** An address as it was typed, and the values of the template's fields as JSON. */
    record NewRecipient(
            String email, @Nullable String name, @Nullable String fields) {}
}
