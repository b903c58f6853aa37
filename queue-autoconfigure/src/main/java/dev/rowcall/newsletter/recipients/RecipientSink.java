package dev.rowcall.newsletter.recipients;

import dev.rowcall.newsletter.store.Addressee;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where an import's rows go, a chunk at a time. */
public interface RecipientSink {
    /** Returns those of the addresses that are on the suppression list or were withdrawn, each with the end of a sentence that says so. */
    Map<String, String> suppressed(List<String> addresses);

    /** Inserts the recipients that are new, and returns their addresses. */
    Set<String> insert(List<Addressee> recipients);

    /** Records why the addresses that {@link #suppressed} has returned were left out. */
    void skip(Map<String, String> reasons);

    /** Makes sure that this newsletter does not mail the addresses, and records why. */
    void withdraw(Map<String, String> reasons);
}
