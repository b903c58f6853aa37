package dev.rowcall.faults;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Gate;
import dev.rowcall.harness.Rows;
import dev.rowcall.store.queue.ScanRepository;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Large tables. Cost is counted in rows, not in time. */
@Tag("long")
class LoadFaultsTest extends DatabaseTest {

    @ParameterizedTest
    @CsvSource({"JOBS, 100000", "RECIPIENTS, 100000"})
    void aClaimStaysSmallAndCheapWhenStatisticsAreWrongAndTheOldestRowIsLocked(Rows rows, int count)
            throws SQLException {
        App app = start("rowcall.defaults.batch-size=50", "spring.datasource.hikari.maximum-pool-size=2");
        database.jdbc().execute("alter table " + rows.table() + " set (autovacuum_enabled = false)");
        Gate gate = closing(new Gate());

        rows.insert(database, 0, 1);
        database.jdbc().execute("vacuum analyze " + rows.table());
        rows.listen(app, (number, job) -> {
            if (number > 1_000) {
                gate.pass();
            }
        });
        // Enough claims on the tiny table for the driver and the server to keep their plans.
        for (int number = 1; number < 30; number++) {
            rows.insert(database, number, 1);
            app.bean(Engine.class).announce(Hint.due(rows.queue(), Lane.of(rows == Rows.JOBS ? 0 : 1), Position.START));
            rows.awaitDone(database, number + 1);
        }
        app.context().stop();
        rows.insert(database, 30, count);
        long before = database.rowsRead(rows.table());

        try (Connection locker = database.begin()) {
            locker.createStatement().execute("select from " + rows.table() + " where attempts = 0 limit 1 for update");
            app.context().start();
            gate.awaitArrivals(10);
            Engine engine = app.bean(Engine.class);
            assertThat(app.meters()
                            .get("rowcall.claim.size")
                            .tag("queue", rows.queue())
                            .summary()
                            .max())
                    .isLessThanOrEqualTo(50);
            CompletableFuture<Void> closed = CompletableFuture.runAsync(app::close);
            eventually(() -> assertThat(engine.isRunning()).isFalse());
            gate.open();
            closed.join();
        }

        assertThat(database.rowsRead(rows.table()) - before).isBetween(1_000L, 50_000L);
    }

    @Test
    void scrapesShareOneBoundedCountAndGaugesReachZeroOnEveryNode() {
        List<App> nodes = List.of(startStepped(), startStepped("rowcall.worker.enabled=false"));
        database.jdbc().execute("alter table rowcall_job set (autovacuum_enabled = false)");
        database.jdbc()
                .update(
                        "insert into rowcall_job (queue, payload, status, status_date) select 'work', '1', 'DONE', ? from generate_series(1, ?)",
                        database.time(clock.now()),
                        3 * ScanRepository.CAP);
        Rows.JOBS.insert(database, 0, 500);
        for (int scrape = 0; scrape < 50; scrape++) {
            nodes.forEach(node ->
                    node.meters().forEachMeter(meter -> meter.measure().forEach(value -> value.getValue())));
        }
        assertThat(nodes).allMatch(node -> depth(node, "READY") == 500 && depth(node, "DONE") == ScanRepository.CAP);

        Rows.JOBS.listen(nodes.get(0), (number, job) -> {});
        clock.advance(Duration.ofSeconds(2));

        assertThat(nodes).allMatch(node -> depth(node, "READY") + depth(node, "PROCESSING") == 0);
        assertThat(nodes)
                .allMatch(node -> node.meters()
                                .get("rowcall.oldest.due")
                                .tag("queue", "work")
                                .timeGauge()
                                .value()
                        == 0);
        nodes.forEach(App::close);
        assertThat(database.rowsRead("rowcall_job"))
                .as("rows read by two counts on each node")
                .isLessThan(5L * ScanRepository.CAP);
    }

    private static double depth(App node, String status) {
        return node.meters()
                .get("rowcall.depth")
                .tags("queue", "work", "status", status)
                .gauge()
                .value();
    }
}
