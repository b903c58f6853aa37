package dev.rowcall.engine;

import dev.rowcall.engine.pool.Company;
import dev.rowcall.engine.pool.Workers;
import dev.rowcall.engine.port.DatabaseRef;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What the engines of all of a node's databases share: each queue's workers, and their threads. It has those while any engine works. */
public final class Workforce implements Company {

    private final Scheduler scheduler;
    private final ThreadFactory workerThreads;
    private final Map<String, Workers<List<Attempt>>> queues = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable Attempt> crashSuspect = new AtomicReference<>();
    private final Task turns = new Task("claim-turns", this::reviewTurns);
    private final Map<Object, Integer> databasesByServer = new HashMap<>();
    private volatile int databases;
    private volatile int servers;
    private @Nullable ExecutorService threads;
    private @Nullable Semaphore stopped;

    public Workforce(Scheduler scheduler, ThreadFactory workerThreads) {
        this.scheduler = scheduler;
        this.workerThreads = workerThreads;
    }

    @Override
    public boolean hasSeveralDatabases() {
        return databases > 1;
    }

    @Override
    public boolean hasSeveralServers() {
        return servers > 1;
    }

    @Override
    public void reviewTurnsWithin(Duration time) {
        turns.runWithin(time);
    }

    synchronized void enter(DatabaseRef database) {
        if (databases == 0) {
            threads = scheduler.newWorkerThreads(workerThreads);
            scheduler.add(turns);
        }
        count(database, 1);
    }

    synchronized void leave(DatabaseRef database) {
        count(database, -1);
        if (databases == 0) {
            turns.stop(Duration.ZERO);
            queues.clear();
            crashSuspect.set(null);
            Objects.requireNonNull(threads).shutdown();
            Optional.ofNullable(stopped).ifPresent(Semaphore::release);
            stopped = null;
        }
    }

    /** Only once there is a listener, so that a program that just enqueues can end. */
    synchronized void keepJvmAlive() {
        if (stopped == null) {
            stopped = new Semaphore(0);
            Thread keeper = new Thread(stopped::acquireUninterruptibly, "rowcall-keep-alive");
            keeper.setDaemon(false);
            keeper.start();
        }
    }

    synchronized Workers<List<Attempt>> of(QueueDefinition queue) {
        QueueSettings settings = queue.settings();
        return queues.computeIfAbsent(
                queue.name(),
                name -> new Workers<>(
                        settings.concurrency(),
                        settings.batchSize(),
                        settings.batch(),
                        Objects.requireNonNull(threads),
                        this,
                        scheduler.ticker()));
    }

    int running(String queue) {
        return Optional.ofNullable(queues.get(queue)).map(Workers::running).orElse(0);
    }

    /** See {@link NodeServices#crashSuspect()}. */
    AtomicReference<@Nullable Attempt> crashSuspect() {
        return crashSuspect;
    }

    private void count(DatabaseRef database, int change) {
        databasesByServer.merge(database.server(), change, Integer::sum);
        databasesByServer.remove(database.server(), 0);
        databases =
                databasesByServer.values().stream().mapToInt(Integer::intValue).sum();
        servers = databasesByServer.size();
    }

    private Duration reviewTurns() {
        queues.values().forEach(Workers::reviewTurns);
        return Task.UNTIL_WOKEN;
    }
}
