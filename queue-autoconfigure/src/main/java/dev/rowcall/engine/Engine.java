package dev.rowcall.engine;

import dev.rowcall.engine.port.DatabaseRef;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.HintChannel;
import dev.rowcall.engine.port.LeaseStore;
import dev.rowcall.task.Problem;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works on one database's registered queues between {@link #start()} and {@link #stop()}, as often as it is started. */
public final class Engine {

    /** What a node looks for, with no hint. */
    public enum Search {
        DUE_ROWS,
        EXPIRED_LEASES,
        ORPHANS
    }

    private static final long ACTIVE = Duration.ofMinutes(2).toNanos();

    private final EngineSettings settings;
    private final DatabaseRef database;
    private final Workforce workforce;
    private final LeaseStore leases;
    private final HintChannel channel;
    private final Scheduler scheduler;
    private final Observers observers = new Observers();
    private final Map<String, QueueDefinition> queues = new ConcurrentHashMap<>();
    private volatile @Nullable Node node;
    private volatile boolean running;
    private volatile long activeUntil;
    private volatile boolean missedHints;

    public Engine(EngineSettings settings, Scheduler scheduler, LeaseStore leases, HintChannel channel) {
        this(
                settings,
                scheduler,
                leases,
                channel,
                DatabaseRef.MAIN,
                new Workforce(scheduler, settings.workerThreads()));
    }

    public Engine(
            EngineSettings settings,
            Scheduler scheduler,
            LeaseStore leases,
            HintChannel channel,
            DatabaseRef database,
            Workforce workforce) {
        this.database = database;
        this.workforce = workforce;
        this.scheduler = scheduler;
        this.settings = settings;
        this.leases = leases;
        this.channel = channel;
    }

    public EngineSettings settings() {
        return settings;
    }

    public DatabaseRef database() {
        return database;
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    public Ticker ticker() {
        return scheduler.ticker();
    }

    public void observe(EngineObserver observer) {
        observers.add(observer);
    }

    public synchronized void register(QueueDefinition queue) {
        queues.put(queue.name(), queue);
        observers.registered(queue.name());
        if (node != null && running) {
            workforce.keepJvmAlive();
            mayHaveMissedHints();
        }
    }

    public Map<String, QueueDefinition> queues() {
        return Collections.unmodifiableMap(queues);
    }

    /** Tells this node and all others about rows that have been committed. */
    public void announce(Hint hint) {
        receive(hint);
        channel.send(hint);
    }

    /** Tells only this node. */
    public void receive(Hint hint) {
        if (hint.isDue()) {
            activeUntil = ticker().nanos() + ACTIVE;
        }
        Node current = node;
        if (current != null) {
            current.receive(hint);
        }
    }

    /** Has this node look soon, if it works. */
    public void search(Search search) {
        Node current = node;
        if (current != null) {
            current.search(search);
        }
    }

    /** Whether this node has heard of due rows in the last minutes. */
    public boolean isActive() {
        return activeUntil > ticker().nanos();
    }

    /** For a registered database, whose node does not search by itself: whether that may have happened since the last {@link #searching()}. */
    public boolean hasMissedHints() {
        return missedHints;
    }

    public void searching() {
        missedHints = false;
    }

    public HintChannel channel() {
        return channel;
    }

    public synchronized void start() {
        if (running) {
            return;
        }
        channel.start();
        if (settings.worker()) {
            Node started = new Node(
                    this,
                    workforce,
                    leases,
                    new NodeServices(ticker(), this::announce, observers, workforce.crashSuspect()));
            node = started;
            started.start();
            if (!queues.isEmpty()) {
                workforce.keepJvmAlive();
            }
            missedHints = true;
            channel.listen(this::receive, this::mayHaveMissedHints);
        }
        running = true;
    }

    /** Claims no more until it has been stopped and started again. */
    public void drain() {
        Optional.ofNullable(node).ifPresent(Node::drain);
    }

    /** Whether no claimed row is waiting for a worker, or running. */
    public boolean isIdle() {
        Node current = node;
        return current == null || current.isIdle();
    }

    public void stop() {
        stop(settings.shutdownGrace());
    }

    public void stop(Duration grace) {
        synchronized (this) {
            if (!running) {
                return;
            }
            running = false;
        }
        // Outside the lock, which a handler that is still draining may need.
        Node current = node;
        if (current != null) {
            current.stop(grace);
            node = null;
        }
        channel.stop();
    }

    public boolean isRunning() {
        return running;
    }

    /** How many of the queue's handlers are running on this node, in all databases. */
    public int running(String queue) {
        return workforce.running(queue);
    }

    /** The attempts that this node's workers have in hand. */
    public Stream<Attempt> attempts() {
        Node current = node;
        return current == null ? Stream.of() : current.attempts();
    }

    /** What keeps this node from working; empty when all is well. */
    public List<Problem> problems() {
        Node current = node;
        return Stream.concat(scheduler.problems().stream(), current == null ? Stream.of() : current.problems())
                .toList();
    }

    private void mayHaveMissedHints() {
        missedHints = true;
        if (database.main()) {
            search(Search.DUE_ROWS);
        }
    }
}
