package dev.rowcall.newsletter.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.util.List;
import java.util.Optional;

/** The report of each newsletter's latest import, as JSON. */
public final class ImportRepository extends Repository {

    public ImportRepository(Transaction tx) {
        super(tx);
    }

    public void save(long newsletter, String report) {
        if (!sql.insertIfAbsent(
                "insert into {rowcall_import} (newsletter_id, report) values (?, ?) {if absent}", newsletter, report)) {
            sql.update("update {rowcall_import} set report = ? where newsletter_id = ?", report, newsletter);
        }
    }

    public Optional<String> find(long newsletter) {
        return sql.first("select report from {rowcall_import} where newsletter_id = ?", row -> row.text(1), newsletter);
    }

    /** Returns the newsletters that have a report. */
    public List<Long> newsletters() {
        return sql.numbers("select newsletter_id from {rowcall_import}");
    }
}
