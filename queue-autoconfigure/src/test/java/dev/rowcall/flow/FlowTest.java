package dev.rowcall.flow;

import static dev.rowcall.testsupport.Background.elsewhere;
import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.rowcall.JobHandler;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.Gate;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.testsupport.TestDatabase;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Three nodes on each database, shared by a class's tests. Each test has a queue of its own. */
@ParameterizedClass
@MethodSource("dev.rowcall.harness.Product#all")
abstract class FlowTest {

    static final JobOptions PLAIN = JobOptions.defaults();
    static final ListenerOptions TRANSACTIONAL = ListenerOptions.defaults().withTransactional(true);

    private static final AtomicInteger QUEUES = new AtomicInteger();

    static TestDatabase database;
    static List<App> nodes;

    /** The first node, and its queue. */
    static App app;

    static JobQueue jobs;

    final String queue = "queue-" + QUEUES.incrementAndGet();
    final Gate gate = new Gate();
    final Queue<Integer> ran = new ConcurrentLinkedQueue<>();

    @Parameter
    Product product;

    @BeforeParameterizedClassInvocation
    static void startNodes(Product product) {
        database = product.newDatabase();
        database.jdbc().execute("create table ledger (queue varchar(64), number int)");
        nodes = Stream.generate(() -> new App(
                        database.url(),
                        LeanApplication.class,
                        "rowcall.defaults.initial-backoff=10ms",
                        "rowcall.poll-interval=100ms",
                        "rowcall.worker.shutdown-grace=0s"))
                .limit(3)
                .toList();
        app = nodes.get(0);
        jobs = app.jobs();
    }

    @AfterParameterizedClassInvocation
    static void stopNodes(Product product) {
        nodes.forEach(App::close);
        database.close();
    }

    static List<Integer> numbers(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    /** Runs the task on so many threads at once, each with its own number. */
    static <T> List<T> race(int threads, IntFunction<T> task) {
        Phaser start = new Phaser(threads);
        return IntStream.range(0, threads)
                .mapToObj(thread -> elsewhere(() -> {
                    start.arriveAndAwaitAdvance();
                    return task.apply(thread);
                }))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    @AfterEach
    void openGate() {
        gate.open();
    }

    void listenEverywhere(ListenerOptions options, JobHandler<Integer> handler) {
        nodes.forEach(node -> node.listeners().register(queue, Integer.class, options, handler));
    }

    /** Listens on the last node, so that what the first one does must cross the database. */
    void listen(ListenerOptions options, JobHandler<Integer> handler) {
        nodes.get(2).listeners().register(queue, Integer.class, options, handler);
    }

    void listen(JobHandler<Integer> handler) {
        listen(ListenerOptions.defaults(), handler);
    }

    /** In the transaction of a listener on the last node. */
    void write(int number) {
        nodes.get(2).jdbc().update("insert into ledger values (?, ?)", queue, number);
    }

    List<Integer> written() {
        return app.jdbc()
                .queryForList("select number from ledger where queue = ? order by number", Integer.class, queue);
    }

    long count(JobStatus status) {
        return app.jdbc()
                .queryForObject(
                        "select count(*) from rowcall_job where queue = ? and status = ?",
                        Long.class,
                        queue,
                        status.name());
    }

    void awaitCount(JobStatus status, long count) {
        eventually(() -> assertThat(count(status)).as(status.name()).isEqualTo(count));
    }

    /** In HSQLDB's LOCKS mode, a transaction that has enqueued holds up every other until it ends. */
    void assumeRowLocks() {
        assumeFalse(product == Product.HSQLDB_LOCKS, "This mode locks whole tables");
    }
}
