package dev.rowcall.journey;

import static dev.rowcall.testsupport.Background.elsewhere;

import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.harness.App;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.testsupport.TestDatabase;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

/** The base of tests on three live nodes, which start together on an empty database of each product. */
abstract class LiveNodes {

    static final JobOptions PLAIN = JobOptions.defaults();

    static TestDatabase database;
    static List<App> nodes;

    /** The first node, and its queue. */
    static App app;

    static JobQueue jobs;

    @Parameter
    Product product;

    static void startNodes(Product product, Object... parts) {
        database = product.newDatabase();
        database.jdbc().execute("create table ledger (what varchar(64), number int)");
        nodes = race(
                3,
                node -> new App(
                        database.url(),
                        Stream.concat(
                                        Stream.of(
                                                LeanApplication.class,
                                                "rowcall.node=node-" + node,
                                                "rowcall.defaults.batch-size=50",
                                                "rowcall.defaults.initial-backoff=10ms",
                                                "rowcall.poll-interval=100ms",
                                                "rowcall.worker.shutdown-grace=0s"),
                                        Stream.of(parts))
                                .toArray()));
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

    static List<Integer> noted(String what) {
        return app.jdbc().queryForList("select number from ledger where what = ? order by number", Integer.class, what);
    }
}
