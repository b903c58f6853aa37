package dev.rowcall.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.util.Assert;

/** One contender's turn: fresh processes on a fresh database. It numbers the jobs, so that it can check them. */
final class Trial implements AutoCloseable {

    static final int THREADS = 20;

    private static final int BYTES_PER_ENQUEUE = 16 << 20;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);

    private final Launcher launcher;
    private final Entrant entrant;
    private final String url;
    private final SingleConnectionDataSource connection;
    private final JdbcTemplate jdbc;
    private final List<NodeProcess> processes = new ArrayList<>();
    private final List<NodeProcess> workers = new ArrayList<>();
    private int jobs;
    private @Nullable DelayingProxy proxy;

    Trial(Launcher launcher, Entrant entrant, String url) {
        this.launcher = launcher;
        this.entrant = entrant;
        this.url = url;
        this.connection = new SingleConnectionDataSource(url, true);
        this.jdbc = new JdbcTemplate(connection);
    }

    String url() {
        return url;
    }

    JdbcTemplate jdbc() {
        return jdbc;
    }

    /** Puts 1 ms of round-trip time between the database and the nodes that are added from now on. */
    void delayNetwork() throws IOException {
        proxy = new DelayingProxy(url);
    }

    /** Launches workers, which are not started yet. */
    NodeProcess addWorkers(int count, int threads, String... settings) throws IOException {
        List<NodeProcess> added = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            added.add(launcher.launch(entrant, nodeUrl(), threads, List.of(settings)));
        }
        processes.addAll(added);
        workers.addAll(added);
        added.forEach(NodeProcess::awaitReady);
        return added.get(0);
    }

    /** Launches a node that only enqueues. */
    NodeProcess addProducer(String... settings) throws IOException {
        List<String> all = Stream.concat(Stream.of("rowcall.worker.enabled=false"), Stream.of(settings))
                .toList();
        NodeProcess producer = launcher.launch(entrant, nodeUrl(), THREADS, all);
        processes.add(producer);
        producer.awaitReady();
        if (entrant.isRowcall()) {
            // Started, it notifies.
            producer.ask("start");
        }
        return producer;
    }

    /** Reserves numbers for so many jobs, and returns the first. */
    int number(int count) {
        jobs += count;
        return jobs - count;
    }

    void enqueue(int count, int millis) {
        workers.get(0).ask("enqueue", number(count), count, millis);
    }

    /** Enqueues documents of this size, of which one in so many is very large. */
    void enqueueDocuments(int count, int bytes, int largeEvery) {
        workers.get(0).ask("size", bytes, largeEvery);
        int step = BYTES_PER_ENQUEUE / Math.max(bytes, 4_096);
        for (int done = 0; done < count; done += step) {
            enqueue(Math.min(step, count - done), 0);
        }
    }

    /** Removes what finished jobs have left. */
    void empty() {
        switch (entrant) {
            case ROWCALL, BASELINE, LIMIT -> jdbc.execute("truncate rowcall_job");
            case JOBRUNR -> jdbc.execute("truncate jobrunr_jobs");
            default -> settleDatabase();
        }
    }

    void start() {
        workers.forEach(worker -> worker.ask("start"));
    }

    void stop() {
        workers.forEach(worker -> worker.ask("stop"));
    }

    /** Leaves nothing of what came before for the measurement to pay: no dead rows, stale statistics or dirty pages. */
    void settleDatabase() {
        Product.of(url).settle(jdbc);
    }

    void analyze() {
        Product.of(url).analyze(jdbc);
    }

    long handled() {
        return workers.stream()
                .mapToLong(worker -> Long.parseLong(worker.ask("count")))
                .sum();
    }

    long backlog() {
        return jobs - handled();
    }

    /** Enqueues with the workers stopped, and returns how many jobs a second they then finish. */
    double drain(int count, int millis) {
        enqueue(count, millis);
        settleDatabase();
        return timedDrain(workers.size());
    }

    /** From the first handler's end to the last outcome's commit, which leaves out each contender's start-up. */
    double timedDrain(int nodes) {
        long before = handled();
        workers.get(0).ask("start");
        await(() -> handled() > before, 1);
        long begun = System.nanoTime();
        long left = backlog();
        workers.stream().limit(nodes).skip(1).forEach(worker -> worker.ask("start"));
        double rate = perSecond(left, awaitFinished() - begun);
        stop();
        return rate;
    }

    /** Returns when the last outcome was found committed. */
    long awaitFinished() {
        await(() -> backlog() <= 0, 10);
        AtomicLong asked = new AtomicLong();
        await(
                () -> {
                    asked.set(System.nanoTime());
                    return jdbc.queryForList(entrant.unfinished + " limit 1").isEmpty();
                },
                2);
        return asked.get();
    }

    void checkEachJobRanOnce() throws IOException {
        checkEachJobRanOnce(new byte[0]);
    }

    /** A job that has a 1 in {@code stillWaiting} must not have run. */
    void checkEachJobRanOnce(byte[] stillWaiting) throws IOException {
        List<byte[]> tallies = new ArrayList<>(List.of(stillWaiting));
        Path file = launcher.directory().resolve("tally");
        for (NodeProcess worker : workers) {
            worker.ask("tally", file);
            tallies.add(Files.readAllBytes(file));
            Files.delete(file);
        }
        ExactlyOnce.check(tallies, jobs);
    }

    static double perSecond(long count, long nanos) {
        return (double) count * 1e9 / (double) nanos;
    }

    static void await(BooleanSupplier condition, int everyMillis) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            Assert.state(System.nanoTime() - start < LONGEST_WAIT.toNanos(), "The contender has not finished in time");
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(everyMillis));
        }
    }

    @Override
    public void close() throws IOException {
        processes.forEach(NodeProcess::close);
        connection.destroy();
        if (proxy != null) {
            proxy.close();
        }
    }

    private String nodeUrl() {
        return proxy == null ? url : proxy.url();
    }
}
