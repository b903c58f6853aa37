package dev.rowcall.testing.manual;

import dev.rowcall.JobFailedEvent;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.ManualRun;
import dev.rowcall.engine.QueueDefinition;
import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.flow.Flow;
import dev.rowcall.store.Database;
import dev.rowcall.store.GateRepository;
import dev.rowcall.store.JobRepository;
import dev.rowcall.store.JobTable;
import dev.rowcall.store.LeaseRepository;
import dev.rowcall.store.TableStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.springframework.context.ApplicationEventPublisher;

/** Claims one job or batch and runs it, in the test's transaction if there is one. */
public final class ManualWorker {
    private static final Comparator<Hint> AS_CLAIMED =
            Comparator.comparingLong(Hint::lane).reversed().thenComparing(Hint::from);

    private final Database database;
    private final Engine engine;

    private final TableStore store;
    private final ApplicationEventPublisher events;
    private final Flow flow;
    private final Set<String> withRules = ConcurrentHashMap.newKeySet();

    public ManualWorker(Database database, JobTable table, Engine engine, Flow flow, ApplicationEventPublisher events) {

        this.database = database;
        this.engine = engine;

        this.flow = flow;

        this.store = new TableStore(database.joiningCallers(), table, engine.settings());
        this.events = events;
    }

    /** Brings every job's run time forward, until the first that was not due is. Returns false if there is none. */
    boolean skipTime() {
        Optional<Duration> skipped = firstJobs().stream()
                .filter(job -> !job.isDue() && job.from().runAt().isBefore(JobTable.NEVER))
                .map(Hint::dueIn)
                .min(Comparator.naturalOrder());
        skipped.ifPresent(time -> database.write(tx -> new JobRepository(tx).bringForward(time)));
        return skipped.isPresent();
    }

    /** Returns how many jobs it ran. */
    int runNext() {
        Map<String, List<Cursor>> due = firstJobs().stream()
                .filter(Hint::isDue)
                .sorted(AS_CLAIMED)
                .collect(Collectors.groupingBy(
                        Hint::queue,
                        LinkedHashMap::new,
                        Collectors.mapping(job -> new Cursor(job.lane(), job.from()), Collectors.toList())));
        long leaseId = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
        for (Map.Entry<String, List<Cursor>> lanes : due.entrySet()) {
            QueueDefinition queue = Objects.requireNonNull(engine.queues().get(lanes.getKey()));
            Claim claim = claim(queue, leaseId, lanes.getValue());
            if (!claim.rows().isEmpty()) {
                return run(queue, leaseId, claim);
            }
        }
        return 0;
    }

    /** It has no rows only if all that are due are in paused partitions. */
    private Claim claim(QueueDefinition queue, long leaseId, List<Cursor> cursors) {
        int rows = queue.settings().batch();
        if (withRules.add(queue.name())) {
            store.setRules(queue.name(), flow.rulesWithoutLimits(queue.name(), store.table(), rows));
        }
        Claim claim = Claim.nothing(cursors);
        while (claim.rows().isEmpty()
                && !claim.remaining().isEmpty()
                && claim.idle().plus(claim.pause()).isZero()) {
            claim = store.claim(new ClaimRequest(queue.name(), leaseId, rows, claim.remaining()));
        }
        return claim;
    }

    private int run(QueueDefinition queue, long leaseId, Claim claim) {
        List<JobFailedEvent> failures = new ArrayList<>();
        EngineObserver observer = new EngineObserver() {
            @Override
            public void failed(JobFailedEvent failure) {
                failures.add(failure);
            }
        };
        QueueDefinition manual = new QueueDefinition(queue.name(), queue.settings(), store, false, queue.handler());
        JobThreads.run(database.lend(), () -> ManualRun.run(manual, leaseId, claim, observer));
        failures.forEach(events::publishEvent);
        database.write(tx -> new LeaseRepository(tx).delete(List.of(leaseId)));
        return claim.rows().size();
    }

    /** The first waiting job of each priority, in each queue that has a listener and is not paused. */
    private List<Hint> firstJobs() {
        Set<String> queues = new HashSet<>(engine.queues().keySet());
        queues.removeAll(database.read(tx -> new GateRepository(tx).pausedQueues()));
        return store.poll(queues);
    }
}
