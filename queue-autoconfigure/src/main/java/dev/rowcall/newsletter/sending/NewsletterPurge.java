package dev.rowcall.newsletter.sending;

import dev.rowcall.newsletter.store.NewsletterStore;
import dev.rowcall.newsletter.store.RecipientRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.util.List;

/** Deletes newsletters that are over, with their recipients, a bounded batch to a transaction. */
public final class NewsletterPurge {

    private static final int BATCH = 5_000;
    private static final Duration PAUSE = Duration.ofMinutes(1);

    private final Database database;

    public NewsletterPurge(Database database) {
        this.database = database;
    }

    public Duration runOnce(Duration retention) {
        List<Long> expired = database.inEngineTransaction(
                tx -> NewsletterStore.newsletters(tx).expired(tx.now().minus(retention)));
        expired.forEach(this::purge);
        return expired.isEmpty() ? PAUSE : Duration.ZERO;
    }

    boolean purge(long id) {
        // Cancelled first, so that nothing is sent from a newsletter that is half deleted.
        if (!database.write(tx -> NewsletterStore.newsletters(tx).cancelIfOver(id))) {
            return false;
        }
        boolean more = true;
        while (more) {
            more = database.write(tx -> deleteBatch(tx, id));
        }
        return true;
    }

    private static boolean deleteBatch(Transaction tx, long id) {
        List<Long> recipients = new RecipientRepository(tx).some(id, BATCH);
        if (recipients.isEmpty()) {
            NewsletterStore.newsletters(tx).delete(id);
            return false;
        }
        new RecipientRepository(tx).delete(recipients);
        return true;
    }
}
