package dev.rowcall.testing.manual;

import dev.rowcall.JobFailedEvent;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.ManualRun;
import dev.rowcall.engine.Outcome;
import dev.rowcall.engine.QueueDefinition;
import dev.rowcall.engine.Row;
import dev.rowcall.flow.Pauses;
import dev.rowcall.job.JobTable;
import dev.rowcall.store.Database;
import dev.rowcall.store.NewLease;
import dev.rowcall.store.TableStore;
import dev.rowcall.store.Tx;
import jakarta.persistence.EntityManager;
import jakarta.persistence.TypedQuery;
import java.sql.Connection;
import java.sql.Savepoint;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Claims one job or batch and runs it, in the test's transaction if there is one. */
public final class ManualWorker {
    private static final String NEXT = """
            select r.id, r.queue, r.lane, r.runAt, r.attempts, %s from RowcallJob r
            where r.status = 'READY' and r.queue in :queues and r.runAt <= :until order by %s r.lane desc, r.runAt, r.id
            """;
    private static final Instant NEVER = Instant.parse("9999-06-01T00:00:00Z");

    private record Taken(String queue, Instant at, List<Row> rows) {}

    private final Database database;
    private final JobTable table;
    private final Engine engine;
    private final Function<String, Handler> withoutOwnTransaction;
    private final TableStore store;
    private final EngineObserver failures;

    public ManualWorker(
            Database database,
            JobTable table,
            Engine engine,
            Function<String, Handler> withoutOwnTransaction,
            ApplicationEventPublisher events) {
        this.database = database;
        this.table = table;
        this.engine = engine;
        this.withoutOwnTransaction = withoutOwnTransaction;
        this.store = new TableStore(database.joiningCallers(), table, engine.settings());
        this.failures = new EngineObserver() {
            @Override
            public void failed(JobFailedEvent failure) {
                events.publishEvent(failure);
            }
        };
    }

    /** Returns how many jobs it ran. Early, it takes those that are due first, however far off that is. */
    int runNext(boolean early) {
        long leaseId = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
        Taken taken = database.write(tx -> take(tx, leaseId, early)).orElse(null);
        if (taken == null) {
            return 0;
        }
        QueueDefinition queue = definition(taken.queue());
        Handler handler = TransactionSynchronizationManager.isActualTransactionActive()
                ? underSavepoint(withoutOwnTransaction.apply(queue.name()))
                : queue.handler();
        ManualRun.run(
                new QueueDefinition(queue.name(), queue.settings(), store, false, handler),
                leaseId,
                taken.at(),
                taken.rows(),
                failures);
        database.write(tx -> tx.update("delete from " + tx.table("rowcall_lease") + " where id = ?", leaseId));
        return taken.rows().size();
    }

    private Optional<Taken> take(Tx tx, long leaseId, boolean early) {
        Set<String> queues = new HashSet<>(engine.queues().keySet());
        queues.removeAll(Pauses.all(tx));
        List<Object[]> first = next(tx, queues, early ? NEVER : tx.now(), early, 1);
        if (first.isEmpty()) {
            return Optional.empty();
        }
        String queue = (String) first.get(0)[1];
        List<Row> rows = next(
                        tx,
                        Set.of(queue),
                        early ? (Instant) first.get(0)[3] : tx.now(),
                        early,
                        definition(queue).settings().batch())
                .stream()
                .map(job -> new Row(
                        (Long) job[0],
                        (Long) job[2],
                        (Instant) job[3],
                        (Instant) job[3],
                        (Integer) job[4] + 1,
                        0,
                        0,
                        table.content(queue, (Long) job[0], Arrays.asList(job).subList(5, job.length))))
                .toList();
        long[] ids = rows.stream().mapToLong(Row::id).toArray();
        if (early) {
            tx.update(
                    "update " + tx.table("rowcall_job") + " set run_at = "
                            + tx.dialect().now() + " where " + tx.isOneOf("id"),
                    (Object) ids);
        }
        NewLease lease = new NewLease(leaseId, queue, engine.settings().node(), Duration.ofHours(1));
        return Optional.of(new Taken(queue, lease.takeIfDue(tx, table, ids), rows));
    }

    private List<Object[]> next(Tx tx, Set<String> queues, Instant until, boolean byTime, int limit) {
        TypedQuery<Object[]> query = tx.jpa()
                .createQuery(NEXT.formatted(table.contentSelection(), byTime ? "r.runAt," : ""), Object[].class)
                .setParameter("queues", queues)
                .setParameter("until", until);
        // As for a claim of one, so that no payload is left to be fetched outside the test's transaction.
        table.bindContent(query, 1);
        return query.setMaxResults(limit).getResultList();
    }

    private QueueDefinition definition(String queue) {
        return Objects.requireNonNull(engine.queues().get(queue));
    }

    /** The listener's own transaction would join the test's, where a failure undoes nothing and dooms all that follows. */
    private Handler underSavepoint(Handler handler) {
        return batch -> {
            entityManagers().forEach(EntityManager::flush);
            Connection connection = database.inCallerTransaction(Tx::connection);
            Savepoint before = connection.setSavepoint();
            boolean keep = false;
            try {
                Outcome outcome = handler.handle(batch);
                entityManagers().forEach(EntityManager::flush);
                keep = !batch.stream().allMatch(Attempt::isSetAside);
                return outcome;
            } finally {
                if (!keep) {
                    connection.rollback(before);
                    entityManagers().forEach(EntityManager::clear);
                }
            }
        };
    }

    private static List<EntityManager> entityManagers() {
        return TransactionSynchronizationManager.getResourceMap().values().stream()
                .filter(EntityManagerHolder.class::isInstance)
                .map(holder -> ((EntityManagerHolder) holder).getEntityManager())
                .toList();
    }
}
