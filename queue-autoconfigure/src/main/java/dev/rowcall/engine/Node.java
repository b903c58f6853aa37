package dev.rowcall.engine;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.LeaseStore;
import dev.rowcall.task.Problem;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Task;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The working side of a started engine: its queues, and the tasks that they share. It runs once. */
final class Node {

    private static final Logger log = LoggerFactory.getLogger(Node.class);
    private static final Duration SUPERVISION = Duration.ofMillis(50);
    private static final Duration INTERRUPT_PATIENCE = Duration.ofSeconds(2);
    private static final Duration DATABASE_PATIENCE = Duration.ofSeconds(5);

    private final EngineSettings settings;
    private final Scheduler scheduler;
    private final LeaseStore leaseStore;
    private final NodeServices services;
    private final Ticker ticker;
    private final Map<String, QueueRunner> queues = new ConcurrentHashMap<>();
    private final Queue<QueueDefinition> definitions = new ConcurrentLinkedQueue<>();
    private final ExecutorService workerThreads;
    private final LeaseRenewalTask leases;
    private final Task renewal;
    private final Task supervision;
    private final Task poll;
    private final List<Task> searches;
    private final Semaphore stopped = new Semaphore(0);

    Node(EngineSettings settings, Scheduler scheduler, LeaseStore leaseStore, NodeServices services) {
        this.settings = settings;
        this.scheduler = scheduler;
        this.leaseStore = leaseStore;
        this.services = services;
        this.ticker = services.ticker();
        this.workerThreads = scheduler.newWorkerThreads(settings.workerThreads());
        this.leases = new LeaseRenewalTask(leaseStore, settings.lease(), ticker);
        this.renewal = new Task("renewal", leases::runOnce);
        this.supervision = new Task("supervision", this::supervise);
        this.poll = new Task("poll", new PollTask(definitions, settings.pollInterval(), this::polled, ticker)::runOnce);
        RecoveryTask recovery = new RecoveryTask(leaseStore, settings.lease(), services);
        this.searches = List.of(
                poll,
                new Task("recovery", recovery::runOnce),
                new Task("orphan-recovery", recovery::runOnceForOrphans));
    }

    void start() {
        scheduler.start(renewal);
        searches.forEach(scheduler::start);
    }

    void add(QueueDefinition queue) {
        if (queues.isEmpty()) {
            // Only now, so that a program that just enqueues can end.
            Thread keepsJvmAlive = new Thread(stopped::acquireUninterruptibly, "rowcall-keep-alive");
            keepsJvmAlive.setDaemon(false);
            keepsJvmAlive.start();
            scheduler.start(supervision);
        }
        QueueRunner runner = new QueueRunner(queue, leases, workerThreads, services);
        runner.start(scheduler);
        queues.put(queue.name(), runner);
        definitions.add(queue);
        poll.wake();
    }

    void receive(Hint hint) {
        QueueRunner queue = queues.get(hint.queue());
        if (queue == null) {
            return;
        }
        if (hint.isDue()) {
            queue.claims().rewind(hint.cursor());
        } else {
            poll.runWithin(hint.dueIn());
        }
    }

    void pollNow() {
        poll.wake();
    }

    int running(String queue) {
        QueueRunner runner = queues.get(queue);
        return runner == null ? 0 : runner.running();
    }

    Stream<Attempt> attempts() {
        return queues.values().stream().flatMap(QueueRunner::attempts);
    }

    Stream<Problem> problems() {
        return queues.values().stream().flatMap(QueueRunner::problems);
    }

    /** Releases what has not started, lets the rest finish within the grace, and keeps renewing until the end. */
    void stop() {
        Collection<QueueRunner> all = queues.values();
        all.forEach(QueueRunner::beginDrain);
        searches.forEach(task -> task.stop(Duration.ofMillis(200)));
        inTime(all, QueueRunner::stopClaiming);

        BooleanSupplier idle = () -> all.stream().allMatch(QueueRunner::isIdle);
        if (!ticker.await(idle, settings.shutdownGrace())) {
            log.warn("Handlers are still running at the end of rowcall.worker.shutdown-grace. They are interrupted,"
                    + " and their jobs run again with no attempt spent");
            all.forEach(QueueRunner::interruptRunning);
            ticker.await(idle, INTERRUPT_PATIENCE);
        }
        supervision.stop(DATABASE_PATIENCE);
        inTime(all, QueueRunner::stop);
        workerThreads.shutdown();

        boolean reachable = renewal.problem().isEmpty();
        renewal.stop(INTERRUPT_PATIENCE);
        try {
            if (reachable) {
                leases.deleteEmptyLeases();
            }
        } catch (RuntimeException error) {
            log.debug("This node's empty leases stay until they expire", error);
        } finally {
            stopped.release();
            leaseStore.disconnect();
        }
    }

    /** Gives all queues one wait for the database between them. */
    private void inTime(Collection<QueueRunner> queues, BiConsumer<QueueRunner, Duration> step) {
        long deadline = ticker.nanos() + DATABASE_PATIENCE.toNanos();
        queues.forEach(queue -> step.accept(queue, Duration.ofNanos(deadline - ticker.nanos())));
    }

    private void polled(Hint hint) {
        QueueRunner queue = queues.get(hint.queue());
        if (queue != null && hint.isDue()) {
            queue.claims().polled(hint.cursor());
        }
        receive(hint);
    }

    private Duration supervise() {
        queues.values().forEach(QueueRunner::supervise);
        return SUPERVISION;
    }
}
