package dev.rowcall.newsletter.sending;

import dev.rowcall.newsletter.ImportReport;
import dev.rowcall.newsletter.recipients.Mailbox;
import dev.rowcall.newsletter.recipients.RecipientImport;
import dev.rowcall.newsletter.recipients.RecipientSink;
import dev.rowcall.newsletter.recipients.Report;
import dev.rowcall.newsletter.store.Addressee;
import dev.rowcall.newsletter.store.ImportRepository;
import dev.rowcall.newsletter.store.NewsletterStore;
import dev.rowcall.newsletter.suppression.SuppressionList;
import dev.rowcall.store.Transaction;
import java.util.LinkedHashMap;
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
            Report report = target.finish();
            new ImportRepository(tx)
                    .save(
                            id,
                            report.without(SuppressionList.erased(tx, report.addresses())::contains)
                                    .json());
            return report;
        });
    }

    /** Takes the address out of every stored report. */
    static void erase(Transaction tx, Mailbox address) {
        ImportRepository imports = new ImportRepository(tx);
        for (long id : imports.newsletters()) {
            imports.find(id).map(Report::ofJson).ifPresent(report -> {
                Report rest = report.without(
                        named -> Mailbox.split(named).canonicalAddress().equals(address.canonicalAddress()));
                if (!rest.equals(report)) {
                    imports.save(id, rest.json());
                }
            });
        }
    }

    @Override
    public Map<String, String> suppressed(List<String> addresses) {
        return SuppressionList.among(tx, id, addresses);
    }

    @Override
    public Set<String> insert(List<Addressee> recipients) {
        NewsletterStore.addresses(tx)
                .forgetSkipped(id, recipients.stream().map(Addressee::email).toList());
        return NewsletterStore.addresses(tx).insert(id, recipients);
    }

    @Override
    public void skip(Map<String, String> reasons) {
        Map<String, String> sentences = new LinkedHashMap<>(reasons);
        sentences.replaceAll((address, reason) -> "It " + reason);
        store(sentences);
    }

    @Override
    public void withdraw(Map<String, String> reasons) {
        List<String> addresses = List.copyOf(reasons.keySet());
        SuppressionList.exclude(tx, id, addresses);
        NewsletterStore.addresses(tx)
                .skipIfUnsent(
                        id, addresses, "Left out, because another row or a later file marks it as not to be mailed");
        store(new LinkedHashMap<>(reasons));
    }

    /** An address that has been erased is not stored again. */
    private void store(Map<String, String> reasons) {
        reasons.keySet().removeAll(SuppressionList.erased(tx, reasons.keySet()));
        NewsletterStore.addresses(tx).insertSkipped(id, reasons);
    }
}
