package dev.rowcall.store.queue;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.util.Collection;
import java.util.List;

/** The rows of {@code rowcall_lease}, one per claim. */
public final class LeaseRepository extends Repository {

    /** For a watch. */
    public static final String ANY = "{rowcall_lease}";

    private static final String CLAIMED = """
            select (select count(*) from {table} r where r.lease_id = l.id and r.{status} = 'PROCESSING')
            from {rowcall_lease} l where l.queue = ?
            """;

    public LeaseRepository(Transaction tx) {
        super(tx);
    }

    public int delete(Collection<Long> ids) {
        return sql.update("{delete from rowcall_lease by id} where id {in ?}", Sql.ids(ids));
    }

    /** The queue's claimed rows, on all nodes. */
    public long countClaimed(QueueTable table, String queue) {
        return sql.numbers(table.fill(CLAIMED), queue).stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    boolean isPaused(NewLease lease) {
        return sql.exists(lease.unless(), lease.queue());
    }

    void create(NewLease lease) {
        sql.update(
                "insert into {rowcall_lease} (id, queue, node, expires_at) values (?, ?, ?, {now + ? ms})",
                lease.id(),
                lease.queue(),
                lease.node(),
                lease.term().toMillis());
    }

    /** Returns those that still exist. */
    Collection<Long> renew(Collection<Long> ids, Duration term) {
        int renewed = sql.update(
                "update {rowcall_lease by id} set expires_at = {now + ? ms} where id {in ?}",
                term.toMillis(),
                Sql.ids(ids));
        return renewed == ids.size()
                ? ids
                : sql.numbers("select id from {rowcall_lease by id} where id {in ?}", Sql.ids(ids));
    }

    List<Long> lockExpired(int limit) {
        return sql.numbers("select id from {rowcall_lease} where expires_at < {now} limit ? {skip locked}", limit);
    }

    /** It checks again, for a database that took no lock. */
    boolean deleteIfExpired(long id) {
        return sql.update("delete from {rowcall_lease} where id = ? and expires_at < {now}", id) == 1;
    }
}
