package dev.rowcall.expiry.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Reads when jobs expire. */
public final class ExpiryRepository extends Repository {

    /** A job that is claimed for its first attempt may yet be given back unstarted. */
    private static final String UNSTARTED = """
            select id, run_at, expiry_ms, attempts from {rowcall_job by id}
            where id {in ?} and expiry_ms is not null and recoveries = 0
              and concat(status, attempts) in ('WAITING0', 'READY0', 'PROCESSING1')
            """;

    /** When a job that may not have started expires. */
    public record Deadline(Instant at, boolean claimed) {}

    public ExpiryRepository(Transaction tx) {
        super(tx);
    }

    /** By id, for those of the jobs that can still expire. */
    public Map<Long, Deadline> deadlines(Collection<Long> jobs) {
        Map<Long, Deadline> deadlines = new HashMap<>();
        sql.forEach(
                UNSTARTED,
                row -> deadlines.put(
                        row.number(1), new Deadline(row.time(2).plusMillis(row.number(3)), row.integer(4) > 0)),
                Sql.ids(jobs));
        return deadlines;
    }
}
