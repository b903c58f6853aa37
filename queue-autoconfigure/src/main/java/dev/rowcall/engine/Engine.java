package dev.rowcall.engine;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.HintChannel;
import dev.rowcall.engine.port.LeaseStore;
import dev.rowcall.task.Problem;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Ticker;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works on the registered queues between {@link #start()} and {@link #stop()}, as often as it is started. */
public final class Engine {

    private final EngineSettings settings;
    private final LeaseStore leases;
    private final HintChannel channel;
    private final Scheduler scheduler;
    private final Observers observers = new Observers();
    private final Map<String, QueueDefinition> queues = new ConcurrentHashMap<>();
    private volatile @Nullable Node node;
    private volatile boolean running;

    public Engine(EngineSettings settings, Scheduler scheduler, LeaseStore leases, HintChannel channel) {
        this.scheduler = scheduler;
        this.settings = settings;
        this.leases = leases;
        this.channel = channel;
    }

    public EngineSettings settings() {
        return settings;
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
        Node current = node;
        if (current != null && running) {
            current.add(queue);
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
        Node current = node;
        if (current != null) {
            current.receive(hint);
        }
    }

    public HintChannel channel() {
        return channel;
    }

    public synchronized void start() {
        if (running) {
            return;
        }
        channel.start(scheduler);
        if (settings.worker()) {
            Node started = new Node(settings, scheduler, leases, new NodeServices(ticker(), this::announce, observers));
            node = started;
            queues.values().forEach(started::add);
            started.start();
            channel.listen(scheduler, started::receive, started::pollNow);
        }
        running = true;
    }

    public void stop() {
        synchronized (this) {
            if (!running) {
                return;
            }
            running = false;
        }
        // Outside the lock, which a handler that is still draining may need.
        Node current = node;
        if (current != null) {
            current.stop();
            node = null;
        }
        channel.stop();
    }

    public boolean isRunning() {
        return running;
    }

    /** How many of the queue's handlers are running on this node. */
    public int running(String queue) {
        Node current = node;
        return current == null ? 0 : current.running(queue);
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
}
