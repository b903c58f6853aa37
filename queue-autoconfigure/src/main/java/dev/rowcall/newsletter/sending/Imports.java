package dev.rowcall.newsletter.sending;

import dev.rowcall.newsletter.ImportReport;
import dev.rowcall.newsletter.recipients.RecipientImport;
import dev.rowcall.newsletter.recipients.RecipientSink;
import dev.rowcall.newsletter.store.Addressee;
import dev.rowcall.newsletter.store.NewsletterStore;
import dev.rowcall.newsletter.suppression.SuppressionList;
import dev.rowcall.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Adds recipients to one newsletter, all or none. */
final class Imports implements RecipientSink {
    private final Transaction tx;
    private final long id;

    private Imports(Transaction tx, long id) {
        this.tx = tx;
        this.id = id;
    }

    static ImportReport run(Transaction tx, long id, Map<String, String> columns, Consumer<RecipientImport> source) {
        RecipientImport target = new RecipientImport(new Imports(tx, id), columns);
        return tx.allOrNothing(() -> {
            source.accept(target);
            return target.finish();
        });
    }

    @Override
    public Map<String, String> suppressed(List<String> addresses) {
        return SuppressionList.among(tx, id, addresses);
    }

    @Override
    public Set<String> insert(List<Addressee> recipients) {
        return NewsletterStore.addresses(tx).insert(id, recipients);
    }

    @Override
    public void withdraw(List<String> addresses) {
        SuppressionList.exclude(tx, id, addresses);
        NewsletterStore.addresses(tx).skipIfUnsent(id, addresses);
    }
}
