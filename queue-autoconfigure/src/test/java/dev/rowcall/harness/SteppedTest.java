package dev.rowcall.harness;

import static dev.rowcall.testsupport.Background.inTime;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobHandler;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.inspect.AllQueues;
import dev.rowcall.inspect.QueueState;
import dev.rowcall.testsupport.TestDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.boot.test.util.TestPropertyValues;

/**
 * The base of the tests of rules. They share {@link SteppedNodes}, on PostgreSQL unless the method is {@link OnEachDatabase}. Nothing
 * happens in the background: a test calls {@link #until}, {@link #advance} or {@link #skip}.
 */
public abstract class SteppedTest {

    protected static final JobOptions PLAIN = JobOptions.defaults();
    protected static final ListenerOptions DEFAULTS = ListenerOptions.defaults();
    protected static final ListenerOptions TRANSACTIONAL = DEFAULTS.withTransactional(true);
    protected static final Duration SECOND = Duration.ofSeconds(1);
    protected static final Duration HOUR = Duration.ofHours(1);
    protected static final Duration DAY = Duration.ofDays(1);

    /** Longer than any task waits before it looks again. */
    protected static final Duration A_WHILE = Duration.ofSeconds(11);

    private static final AtomicInteger QUEUES = new AtomicInteger();

    protected final String queue = "queue-" + QUEUES.incrementAndGet();
    protected final Gate gate = new Gate();
    protected final Queue<Integer> ran = new ConcurrentLinkedQueue<>();
    protected Product product = Product.POSTGRESQL;
    protected TestDatabase database;
    protected List<App> nodes;

    /** The first node, with its two beans. */
    protected App app;

    protected JobQueue jobs;
    protected JobAdmin admin;

    private SteppedClock clock;

    @RegisterExtension
    final BeforeEachCallback sharesNodes = context -> {
        SteppedNodes cluster = context.getStore(
                        ExtensionContext.StoreScope.LAUNCHER_SESSION,
                        ExtensionContext.Namespace.create(SteppedNodes.class))
                .computeIfAbsent(product, SteppedNodes::new, SteppedNodes.class);
        cluster.reset();
        clock = cluster.clock;
        database = cluster.database;
        nodes = cluster.nodes;
        app = nodes.get(0);
        jobs = app.jobs();
        admin = app.bean(JobAdmin.class);
    };

    protected static List<Integer> numbers(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    @AfterEach
    void noTaskIsFailing() {
        gate.open();
        if (clock != null) {
            skip(SECOND.multipliedBy(2));
            assertThat(clock.problems()).isEmpty();
        }
    }

    protected Instant now() {
        return clock.now();
    }

    /** Steps the time on until the assertion holds. */
    protected void until(Runnable assertion) {
        clock.until(assertion);
    }

    /** Lets so much time pass, in which the nodes do all that they would. */
    protected void advance(Duration length) {
        clock.advance(length);
    }

    /** Jumps over so much time, and then lets the nodes do what is due. */
    protected void skip(Duration length) {
        clock.skip(length);
    }

    /** Has the calling handler take so long. */
    protected void take(Duration length) {
        clock.freeze(length);
    }

    /** Steps until the job has the status, and returns it. */
    protected JobInfo until(long id, JobStatus status) {
        until(() -> assertThat(app.job(id).status()).as("job " + id).isEqualTo(status));
        return app.job(id);
    }

    protected void untilCount(JobStatus status, long count) {
        until(() -> assertThat(count(status)).as(status.name()).isEqualTo(count));
    }

    protected void untilArrivals(int count) {
        until(() -> assertThat(gate.arrived()).as("arrivals at the gate").isEqualTo(count));
    }

    protected long count(JobStatus status) {
        return app.jdbc()
                .queryForObject(
                        "select count(*) from rowcall_job where queue = ? and status = ?",
                        Long.class,
                        queue,
                        status.name());
    }

    /** What the meters of this test's queue show. */
    protected QueueState state() {
        skip(SECOND);
        return app.bean(AllQueues.class).read().orElseThrow().get(queue);
    }

    /** The second node, so that what the first one does must cross the database. */
    protected App worker() {
        return nodes.get(1);
    }

    /** Sets a property of this test's queue, such as {@code timeout=1s}, for the listeners that follow. */
    protected void configure(String setting) {
        nodes.forEach(node ->
                TestPropertyValues.of("rowcall.queues." + queue + "." + setting).applyTo(node.context()));
    }

    protected void listen(JobHandler<Integer> handler) {
        listen(DEFAULTS, handler);
    }

    protected void listen(ListenerOptions options, JobHandler<Integer> handler) {
        worker().listeners().register(queue, Integer.class, options, handler);
    }

    protected void listenEverywhere(ListenerOptions options, JobHandler<Integer> handler) {
        nodes.forEach(node -> node.listeners().register(queue, Integer.class, options, handler));
    }

    /** In the transaction of a listener on the {@link #worker()}. */
    protected void write(int number) {
        worker().jdbc().update("insert into ledger values (?)", number);
    }

    protected List<Integer> written() {
        return app.jdbc().queryForList("select number from ledger order by number", Integer.class);
    }

    /** Does the first in a transaction, and commits it once another thread has done the second. */
    protected void whileOpen(Runnable inside, Runnable meanwhile) {
        app.transactions().executeWithoutResult(transaction -> {
            inside.run();
            inTime(meanwhile);
        });
    }

    /** In HSQLDB's LOCKS mode, a transaction that has written holds up every other until it ends. */
    protected void assumeRowLocks() {
        assumeFalse(product == Product.HSQLDB_LOCKS, "This mode locks whole tables");
    }

    protected void assumeLockedRowsCanBeSkipped() {
        assumeFalse(product.name().startsWith("HSQLDB"), "It cannot pass over a locked row");
    }
}
