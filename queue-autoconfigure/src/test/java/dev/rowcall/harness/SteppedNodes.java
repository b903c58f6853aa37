package dev.rowcall.harness;

import dev.rowcall.engine.Engine;
import dev.rowcall.testsupport.TestDatabase;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.context.Lifecycle;
import org.springframework.test.util.ReflectionTestUtils;

/** Two whole nodes on a real database and a {@link SteppedClock}, which all of a JVM's tests of rules share. */
final class SteppedNodes implements AutoCloseable {

    final SteppedClock clock;
    final TestDatabase database;
    final List<App> nodes;

    SteppedNodes(Product product) {
        clock = new SteppedClock(product);
        database = product.newDatabase();
        database.jdbc().execute("create table ledger (number int)");
        nodes = Stream.of("first", "second")
                .map(name -> clock.start(
                        database.url(),
                        LeanApplication.class,
                        "rowcall.node=" + name,
                        "rowcall.defaults.initial-backoff=100ms"))
                .toList();
    }

    /** Leaves the nodes with no listeners and no data, at the start of an hour. */
    void reset() {
        for (App node : nodes) {
            lifecycle(node).stop();
            ((Map<?, ?>) ReflectionTestUtils.getField(node.bean(Engine.class), "queues")).clear();
            ((Map<?, ?>) ReflectionTestUtils.getField(node.listeners(), "listeners")).clear();
        }
        Rows.deleteAll(nodes.get(0));
        nodes.get(0).jdbc().update("delete from ledger");
        clock.freeze(Duration.between(clock.now(), clock.now().truncatedTo(ChronoUnit.HOURS))
                .plusHours(1));
        nodes.forEach(node -> lifecycle(node).start());
    }

    @Override
    public void close() {
        nodes.forEach(App::close);
        database.close();
    }

    private static Lifecycle lifecycle(App node) {
        return node.context().getBean("rowcallLifecycle", Lifecycle.class);
    }
}
