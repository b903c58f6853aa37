package dev.rowcall.testing.manual;

import dev.rowcall.JobFailedEvent;
import dev.rowcall.engine.Claim;
import dev.rowcall.engine.ClaimedRow;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.ManualRun;
import dev.rowcall.engine.QueueDefinition;
import dev.rowcall.flow.Pauses;
import dev.rowcall.job.JobTable;
import dev.rowcall.store.Database;
import dev.rowcall.store.NewLease;
import dev.rowcall.store.TableStore;
import dev.rowcall.store.Tx;
import jakarta.persistence.TypedQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Claims one job or batch and runs it, in the test's transaction if there is one. */
public final class ManualWorker {
    private static final String NEXT = """
            select r.id, r.queue, r.lane, r.runAt, r.attempts, %s from RowcallJob r
            where r.status = 'READY' and r.queue in :queues and r.runAt <= :until order by r.lane desc, r.runAt, r.id
            """;

    private record Taken(String queue, Instant at, List<ClaimedRow> rows) {}

    private final Database database;
    private final JobTable table;
    private final Engine engine;
    private final BiFunction<String, PlatformTransactionManager, Handler> handlers;
    private final SavepointTransactions savepoints;
    private final TableStore store;
    private final EngineObserver failures;

    public ManualWorker(
            Database database,
            JobTable table,
            Engine engine,
            BiFunction<String, PlatformTransactionManager, Handler> handlers,
            ApplicationEventPublisher events) {
        this.database = database;
        this.table = table;
        this.engine = engine;
        this.handlers = handlers;
        this.savepoints = new SavepointTransactions(database);
        this.store = new TableStore(database.joiningCallers(), table, engine.settings());
        this.failures = new EngineObserver() {
            @Override
            public void failed(JobFailedEvent failure) {
                events.publishEvent(failure);
            }
        };
    }

    /** Brings every job's run time forward, until the first that could run is due. Returns false if there is none. */
    boolean skipTime() {
        return database.write(tx -> {
            String table = tx.table("rowcall_job");
            Instant now = tx.now();
            Optional<Duration> skipped = tx.first(
                    "select run_at from " + table + " where status = 'READY' and " + tx.isOneOf("queue")
                            + " order by run_at limit 1",
                    row -> Duration.between(now, Tx.instant(row, 1)),
                    (Object) queues(tx).toArray(String[]::new));
            skipped.ifPresent(time -> tx.forEach(
                    "select id, run_at from " + table + " where status in ('READY', 'WAITING') and run_at > ?",
                    row -> tx.update(
                            "update " + table + " set run_at = ? where id = ?",
                            Tx.instant(row, 2).minus(time),
                            row.getLong(1)),
                    now));
            return skipped.isPresent();
        });
    }

    /** Returns how many jobs it ran. */
    int runNext() {
        long leaseId = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
        Taken taken = database.write(tx -> take(tx, leaseId)).orElse(null);
        if (taken == null) {
            return 0;
        }
        QueueDefinition queue = definition(taken.queue());
        Handler handler = TransactionSynchronizationManager.isActualTransactionActive()
                ? savepoints.undoingWhatThrows(handlers.apply(queue.name(), savepoints))
                : queue.handler();
        ManualRun.run(
                new QueueDefinition(queue.name(), queue.settings(), store, false, handler),
                leaseId,
                new Claim(taken.at(), taken.rows(), List.of(), Duration.ZERO),
                failures);
        database.write(tx -> tx.update("delete from " + tx.table("rowcall_lease") + " where id = ?", leaseId));
        return taken.rows().size();
    }

    private Set<String> queues(Tx tx) {
        Set<String> queues = new HashSet<>(engine.queues().keySet());
        queues.removeAll(Pauses.all(tx));
        return queues;
    }

    private Optional<Taken> take(Tx tx, long leaseId) {
        List<Object[]> first = next(tx, queues(tx), 1);
        if (first.isEmpty()) {
            return Optional.empty();
        }
        String queue = (String) first.get(0)[1];
        List<ClaimedRow> rows = next(
                        tx, Set.of(queue), definition(queue).settings().batch())
                .stream()
                .map(job -> new ClaimedRow(
                        (Long) job[0],
                        (Long) job[2],
                        (Instant) job[3],
                        (Instant) job[3],
                        (Integer) job[4] + 1,
                        0,
                        0,
                        table.content(queue, (Long) job[0], Arrays.asList(job).subList(5, job.length))))
                .toList();
        long[] ids = rows.stream().mapToLong(ClaimedRow::id).toArray();

        NewLease lease = new NewLease(leaseId, queue, engine.settings().node(), Duration.ofHours(1));
        return Optional.of(new Taken(queue, lease.takeIfDue(tx, table, ids), rows));
    }

    private List<Object[]> next(Tx tx, Set<String> queues, int limit) {
        TypedQuery<Object[]> query = tx.jpa()
                .createQuery(NEXT.formatted(table.contentSelection()), Object[].class)
                .setParameter("queues", queues)
                .setParameter("until", tx.now());
        // As for a claim of one, so that no payload is left to be fetched outside the test's transaction.
        table.bindContent(query, 1);
        return query.setMaxResults(limit).getResultList();
    }

    private QueueDefinition definition(String queue) {
        return Objects.requireNonNull(engine.queues().get(queue));
    }
}
