package dev.rowcall.job.store;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.HintChannel;
import dev.rowcall.engine.port.Position;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Inserts jobs. The portable way takes a row at a time. */
public class EnqueueRepository extends Repository {

    static final String COLUMNS = """
            queue, enqueued_by, trace, enqueued_at, status_date, payload, headers, priority, run_at, status, wait_reason,
            unique_key, unique_scope, order_key, turn, group_id, partition_key, expiry_ms""";

    static final String INSERT = "insert into {rowcall_job} (" + COLUMNS + ") ";

    /**
     * Who enqueues, and in which trace.
     *
     * @param sender see {@link HintChannel#senderIfQuiet()}
     */
    public record Origin(String node, @Nullable String trace, Supplier<Optional<String>> sender) {}

    /**
     * The ids in the order of the jobs, and where claims may find them.
     *
     * @param announced whether the commit tells the other nodes
     */
    public record Inserted(List<Long> ids, List<Hint> hints, boolean announced) {

        /** From a hint for each job. */
        public Inserted(List<Hint> hints) {
            this(hints.stream().map(hint -> hint.from().id()).toList(), hints, false);
        }
    }

    protected EnqueueRepository(Transaction tx) {
        super(tx);
    }

    public static EnqueueRepository of(Transaction tx) {
        return switch (tx.database().dialect().family()) {
            case POSTGRESQL -> new PostgresEnqueueRepository(tx);
            case MYSQL -> new MySqlEnqueueRepository(tx);
            case STANDARD -> new EnqueueRepository(tx);
        };
    }

    /** Inserts the jobs in order. */
    public Inserted insert(String queue, Origin origin, List<NewJob> jobs) {
        Instant now = sql.now();
        return new Inserted(jobs.stream()
                .map(job -> hint(
                        queue,
                        job,
                        sql.insert(INSERT + "values (?" + ", ?".repeat(17) + ")", job.values(queue, origin, now)),
                        now))
                .toList());
    }

    static Hint hint(String queue, NewJob job, long id, Instant now) {
        return Hint.at(queue, job.lane(), new Position(job.runAt(now), id), now);
    }
}
