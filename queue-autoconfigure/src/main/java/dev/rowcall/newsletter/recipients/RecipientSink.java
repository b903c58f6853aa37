package dev.rowcall.newsletter.recipients;

import dev.rowcall.store.Inserts;
import java.util.List;
import java.util.Set;

/** Where an import's rows go, a chunk at a time. */
public interface RecipientSink {
    /** Those of the addresses that are on the suppression list, or were withdrawn. */
    Set<String> suppressed(List<String> addresses);

    /** Inserts the recipients that are new, and returns their addresses. */
    Set<String> insert(List<Inserts.NewRecipient> recipients);

    /** Makes sure that this newsletter does not mail the addresses. Returns how many of them this import had added. */
    long withdraw(List<String> addresses);
}
