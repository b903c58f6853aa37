package dev.rowcall.engine;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.LeaseStore;
import dev.rowcall.task.Problem;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Task;
import dev.rowcall.task.TaskKind;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The working side of a started engine: its queues, and the tasks that they share. It runs once. */
final class Node {

    private static final Logger log = LoggerFactory.getLogger(Node.class);
    private static final Duration SUPERVISION = Duration.ofMillis(50);
    private static final Duration INTERRUPT_PATIENCE = Duration.ofSeconds(2);
    private static final Duration DATABASE_PATIENCE = Duration.ofSeconds(5);

    private final Engine engine;
    private final Workforce workforce;
    private final LeaseStore leaseStore;
    private final NodeServices services;
    private final Ticker ticker;

    /** A queue gets its runner with its first hint, so one that a database never uses costs next to nothing there. */
    private final Map<String, QueueRunner> runners = new ConcurrentHashMap<>();

    private final LeaseRenewalTask leases;
    private final Task supervision = new Task("supervision", this::supervise).ofKind(TaskKind.LEASES);
    private final Task poll;
    private final Map<Engine.Search, Task> searches;
    private boolean draining;

    Node(Engine engine, Workforce workforce, LeaseStore leaseStore, NodeServices services) {
        EngineSettings settings = engine.settings();
        this.engine = engine;
        this.workforce = workforce;
        this.leaseStore = leaseStore;
        workforce.enter(engine.database());
        this.services = services;
        this.ticker = services.ticker();
        this.leases =
                new LeaseRenewalTask(leaseStore, settings.lease(), ticker, () -> supervision.runWithin(SUPERVISION));
        Duration interval = engine.database().idlePause(settings.pollInterval());
        this.poll = new Task("poll", new PollTask(engine.queues().values(), interval, this::polled, ticker)::runOnce);
        RecoveryTask recovery = new RecoveryTask(leaseStore, settings.lease(), services, engine.database());
        this.searches = new EnumMap<>(Map.of(
                Engine.Search.DUE_ROWS,
                poll,
                Engine.Search.EXPIRED_LEASES,
                new Task("recovery", recovery::runOnce).ofKind(TaskKind.LEASES),
                Engine.Search.ORPHANS,
                new Task("orphan-recovery", recovery::runOnceForOrphans)));
    }

    void start() {
        Scheduler scheduler = engine.scheduler();

        scheduler.add(leases.task());
        scheduler.add(supervision);
        searches.values().forEach(engine.database().main() ? scheduler::start : scheduler::add);
    }

    void receive(Hint hint) {
        if (hint.isDue()) {
            runnerOf(hint.queue()).ifPresent(queue -> queue.claims().rewind(hint.cursor()));
        } else if (engine.queues().containsKey(hint.queue())) {
            poll.runWithin(hint.dueIn());
        }
    }

    void search(Engine.Search search) {
        Objects.requireNonNull(searches.get(search)).wake();
    }

    Stream<Attempt> attempts() {
        return runners.values().stream().flatMap(QueueRunner::attempts);
    }

    Stream<Problem> problems() {
        return runners.values().stream().flatMap(QueueRunner::problems);
    }

    /** Whether no row is waiting for a worker, or running. */
    boolean isIdle() {
        return runners.values().stream().allMatch(QueueRunner::isIdle);
    }

    /** Claims no more, and releases what has not started. */
    synchronized void drain() {
        draining = true;
        runners.values().forEach(QueueRunner::beginDrain);
    }

    /** Lets running handlers finish within the grace, and keeps renewing until the end. */
    void stop(Duration grace) {
        drain();
        Collection<QueueRunner> all = runners.values();
        searches.values().forEach(task -> task.stop(Duration.ofMillis(200)));
        inTime(all, QueueRunner::stopClaiming);
        if (!ticker.await(this::isIdle, grace)) {
            log.warn("Handlers are still running at the end of rowcall.worker.shutdown-grace. They are interrupted,"
                    + " and their jobs run again with no attempt spent");
            all.forEach(QueueRunner::interruptRunning);
            ticker.await(this::isIdle, INTERRUPT_PATIENCE);
        }
        supervision.stop(DATABASE_PATIENCE);
        inTime(all, QueueRunner::stop);
        boolean reachable = leases.task().problem().isEmpty();
        leases.task().stop(INTERRUPT_PATIENCE);
        try {
            if (reachable) {
                leases.deleteEmptyLeases();
            }
        } catch (RuntimeException error) {
            log.debug("This node's empty leases stay until they expire", error);
        } finally {
            workforce.leave(engine.database());
            leaseStore.disconnect();
        }
    }

    private Optional<QueueRunner> runnerOf(String queue) {
        QueueRunner known = runners.get(queue);
        return known != null
                ? Optional.of(known)
                : Optional.ofNullable(engine.queues().get(queue)).flatMap(this::newRunner);
    }

    private synchronized Optional<QueueRunner> newRunner(QueueDefinition queue) {
        return draining
                ? Optional.empty()
                : Optional.of(runners.computeIfAbsent(queue.name(), name -> {
                    QueueRunner runner = new QueueRunner(queue, leases, workforce.of(queue), services);
                    runner.start(engine.scheduler());
                    return runner;
                }));
    }

    /** Gives all queues one wait for the database between them. */
    private void inTime(Collection<QueueRunner> queues, BiConsumer<QueueRunner, Duration> step) {
        long deadline = ticker.nanos() + DATABASE_PATIENCE.toNanos();
        queues.forEach(queue -> step.accept(queue, Duration.ofNanos(deadline - ticker.nanos())));
    }

    private void polled(Hint hint) {
        if (hint.isDue()) {
            runnerOf(hint.queue()).ifPresent(queue -> queue.claims().polled(hint.cursor()));
        }
        engine.receive(hint);
    }

    private Duration supervise() {
        runners.values().forEach(QueueRunner::supervise);
        return leases.hasAny() || !isIdle() ? SUPERVISION : Task.UNTIL_WOKEN;
    }
}
