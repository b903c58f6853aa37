package dev.rowcall.testing.manual;

import dev.rowcall.JobFailedEvent;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.ManualRun;
import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Features;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.LeaseRepository;
import dev.rowcall.store.queue.TableStore;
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
final class ManualWorker {
    private static final Comparator<Hint> AS_CLAIMED = Comparator.comparingLong(
                    (Hint hint) -> hint.lane().number())
            .reversed()
            .thenComparing(Hint::from);

    private final Database database;
    private final Engine engine;
    private final Features features;

    private final JobTable table;
    private final ApplicationEventPublisher events;

    private final Map<String, ManualRun> runs = new ConcurrentHashMap<>();

    ManualWorker(Jobs jobs, ApplicationEventPublisher events) {

        this.database = jobs.database();
        this.engine = jobs.engine();
        this.features = jobs.features();

        this.table = jobs.tables().jobs();
        this.events = events;
    }

    /** Brings every job's run time forward, until the first that was not due is. Returns false if there is none. */
    boolean skipTime() {
        return database.write(tx -> {
            Optional<Duration> skipped = new JobRepository(tx).untilNext(queues(tx));
            skipped.ifPresent(time -> {
                new JobRepository(tx).bringForward(time);
                features.all(Feature.Timed.class).forEach(feature -> feature.bringForward(tx, time));
            });
            return skipped.isPresent();
        });
    }

    /** Returns how many jobs it ran. */
    int runNext(boolean limited) {
        TableStore store = new TableStore(
                database.joiningCallers(),
                table,
                engine.settings(),
                features.gates().forATest(limited));
        Map<String, List<Hint>> due = store.poll(database.read(this::queues)).stream()
                .filter(Hint::isDue)
                .sorted(AS_CLAIMED)
                .collect(Collectors.groupingBy(Hint::queue, LinkedHashMap::new, Collectors.toList()));
        long leaseId = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
        for (Map.Entry<String, List<Hint>> lanes : due.entrySet()) {
            ManualRun queue = runs.computeIfAbsent(
                    lanes.getKey(),
                    name -> new ManualRun(Objects.requireNonNull(engine.queues().get(name))));
            Claim claim = queue.claim(store, lanes.getValue(), leaseId);
            if (!claim.rows().isEmpty()) {
                return run(queue, leaseId, claim);
            }
        }
        return 0;
    }

    private int run(ManualRun queue, long leaseId, Claim claim) {
        List<JobFailedEvent> failures = new ArrayList<>();
        EngineObserver observer = new EngineObserver() {
            @Override
            public void failed(JobFailedEvent failure) {
                failures.add(failure);
            }
        };
        JobThreads.run(database.lend(), () -> queue.run(leaseId, claim, observer), queue::supervise);
        failures.forEach(events::publishEvent);
        database.write(tx -> new LeaseRepository(tx).delete(List.of(leaseId)));
        return claim.rows().size();
    }

    /** Returns the queues that have a listener and are not paused. */
    private Set<String> queues(Transaction tx) {
        Set<String> queues = new HashSet<>(engine.queues().keySet());
        queues.removeAll(features.gates().pausedQueues(tx));
        return queues;
    }
}
