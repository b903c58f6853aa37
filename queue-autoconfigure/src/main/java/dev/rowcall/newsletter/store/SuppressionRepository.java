package dev.rowcall.newsletter.store;

import dev.rowcall.newsletter.SuppressionReason;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The suppression list and each newsletter's exclusions, both by the hash of an address, and the key of unsubscribe links. */
public final class SuppressionRepository extends Repository {

    public SuppressionRepository(Transaction tx) {
        super(tx);
    }

    public Optional<SuppressionReason> find(String hash) {
        return sql.first(
                "select reason from {rowcall_suppression} where email_hash = ?",
                row -> SuppressionReason.valueOf(row.text(1)),
                hash);
    }

    /** The reason of each that is on the list. */
    public Map<String, String> reasons(Collection<String> hashes) {
        Map<String, String> reasons = new HashMap<>();
        sql.forEach(
                "select email_hash, reason from {rowcall_suppression} where email_hash {in ?}",
                row -> reasons.put(row.text(1), row.text(2)),
                Sql.texts(hashes));
        return reasons;
    }

    /** Returns the addresses that are on the list by their hash alone. */
    public List<String> erased(Collection<String> hashes) {
        return hashes.isEmpty()
                ? List.of()
                : sql.strings(
                        "select email_hash from {rowcall_suppression} where email_hash {in ?} and email is null",
                        Sql.texts(hashes));
    }

    public boolean add(String hash, String address, SuppressionReason reason) {
        return sql.insertIfAbsent(
                "insert into {rowcall_suppression} (email_hash, email, reason) values (?, ?, ?) {if absent}",
                hash,
                address,
                reason.name());
    }

    public boolean remove(String hash) {
        return sql.latest().delete("from {rowcall_suppression} where email_hash = ?", hash);
    }

    public void forgetAddress(String hash) {
        if (sql.latest().exists("select 1 from {rowcall_suppression} where email_hash = ?", hash)) {
            sql.update("update {rowcall_suppression} set email = null where email_hash = ?", hash);
        }
    }

    public List<String> excluded(long newsletter, Collection<String> hashes) {
        return sql.strings(
                "select email_hash from {rowcall_exclusion} where newsletter_id = ? and email_hash {in ?}",
                newsletter,
                Sql.texts(hashes));
    }

    public void exclude(long newsletter, Collection<String> hashes) {
        Set<String> added = new TreeSet<>(hashes);
        excluded(newsletter, hashes).forEach(added::remove);
        sql.batch("insert into {rowcall_exclusion} (newsletter_id, email_hash) values (?, ?)", added, hash ->
                new Object[] {newsletter, hash});
    }

    /** Stores the given key if there is none yet. */
    public String linkKey(String ifNone) {
        sql.insertIfAbsent("insert into {rowcall_secret} (name, secret) values ('unsubscribe', ?) {if absent}", ifNone);
        return sql.strings("select secret from {rowcall_secret} where name = 'unsubscribe'")
                .get(0);
    }
}
