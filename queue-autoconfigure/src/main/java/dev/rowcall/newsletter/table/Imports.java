package dev.rowcall.newsletter.table;

import dev.rowcall.newsletter.ImportReport;
import dev.rowcall.newsletter.recipients.RecipientImport;
import dev.rowcall.newsletter.recipients.RecipientSink;
import dev.rowcall.newsletter.suppression.SuppressionList;
import dev.rowcall.store.Inserts;
import dev.rowcall.store.Tx;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Adds recipients to one newsletter, all or none. */
final class Imports implements RecipientSink {
    private final Tx tx;
    private final long id;
    private final String table;

    private Imports(Tx tx, long id) {
        this.tx = tx;
        this.id = id;
        this.table = tx.table("newsletter_recipient");
    }

    static ImportReport run(Tx tx, long id, Map<String, String> columns, Consumer<RecipientImport> source) {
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
    public Set<String> insert(List<Inserts.NewRecipient> recipients) {
        return tx.dialect().inserts().recipients(tx, id, recipients);
    }

    @Override
    public void withdraw(List<String> addresses) {
        SuppressionList.exclude(tx, id, addresses);
        String[] keys = addresses.stream()
                .map(address -> address.toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
        // The concatenation leaves a planner only the index of addresses.
        String where = " where newsletter_id = ? and " + tx.isOneOf(tx.dialect().recipientKey())
                + " and newsletter_recipient_status || '' in ('NOT_SENT', 'FAILED')";

        tx.update(
                "update " + table + " set newsletter_recipient_status = 'SKIPPED', newsletter_recipient_status_date = "
                        + tx.dialect().now() + where,
                id,
                keys);
    }
}
