package dev.rowcall.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobOptions;
import dev.rowcall.autoconfigure.Stores;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Position;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.engine.port.Settlement;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.harness.TcpProxy;
import dev.rowcall.job.Jobs;
import dev.rowcall.keys.store.OrderKeyRepository;
import dev.rowcall.keys.store.PostgresTurnStatusRepository;
import dev.rowcall.store.queue.TableStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.Lifecycle;

/** What the engine costs PostgreSQL, in round trips and in rows read. */
class StatementCostsTest extends DatabaseTest {

    private static final String ONE_CONNECTION = "spring.datasource.hikari.maximum-pool-size=1";
    private static final String ROWS_READ = """
            select sum(pg_stat_get_xact_tuples_returned(indexrelid)) + pg_stat_get_xact_tuples_returned('rowcall_job'::regclass) from pg_index where indrelid = 'rowcall_job'::regclass""";

    @Test
    void aClaimTakesTwoAndItsOutcomesOne() {
        TcpProxy proxy = closing(new TcpProxy(database.address()));

        App app = startQuietly(proxy.url(database), ONE_CONNECTION);
        QueueStore store = new Stores(app).of(Rows.JOBS);
        List<Cursor> start = List.of(new Cursor(Lane.of(0), Position.START));

        // The driver sends a statement in another way once it has used it a few times.
        for (long round = 1; round <= 12; round++) {
            long lease = round;
            List<Long> ids = app.jobs().enqueueAll("work", numbers(200));
            store.claim(new ClaimRequest("work", -lease, 100, start));
            assertThat(proxy.roundTripsOf(() -> store.claim(new ClaimRequest("work", lease, 100, start))))
                    .as("claim " + round)
                    .hasSize(2);
            assertThat(proxy.roundTripsOf(() -> store.settle(List.of(
                            new Settlement("work", -lease, Outcome.DONE, ids.subList(0, 100)),
                            new Settlement("work", lease, Outcome.DONE, ids.subList(100, 200))))))
                    .as("outcomes " + round)
                    .hasSize(1);
        }

        assertThat(jobsIn("DONE")).isEqualTo(12 * 200);
    }

    @Test
    void anEnqueueTakesOneAndSoDoesACompletionWithItsCommit() {
        TcpProxy proxy = closing(new TcpProxy(database.address()));
        App app = startQuietly(proxy.url(database), ONE_CONNECTION);
        QueueStore store = new Stores(app).of(Rows.JOBS);

        for (long round = 1; round <= 12; round++) {
            long lease = round;
            long id = app.jobs().enqueue("work", 1);
            store.claim(new ClaimRequest("work", lease, 1, List.of(new Cursor(Lane.of(0), Position.START))));
            app.transactions().executeWithoutResult(transaction -> {
                for (JobOptions options : List.of(
                        JobOptions.defaults(),
                        JobOptions.defaults().withPartition("acme"),
                        JobOptions.defaults().withUniqueKey("key-" + lease))) {
                    assertThat(proxy.roundTripsOf(() -> app.jobs().enqueue("other", 1, options)))
                            .as("enqueue " + lease)
                            .hasSize(1);
                }
                assertThat(proxy.roundTripsOf(() -> store.completeInTransaction(
                                new Settlement("work", lease, Outcome.DONE, List.of(id)), true)))
                        .as("completion " + lease)
                        .hasSize(1);
            });
        }

        assertThat(jobsIn("DONE")).isEqualTo(12);
    }

    /** The indexes of order keys are then empty, and a plan that reads all of one looks the cheapest. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void plansFromBeforeTheFirstOrderKeyDoNotReadEveryLine(boolean inOneStatement) {
        App app = startQuietly(database.url(), ONE_CONNECTION);
        app.jobs().enqueueAll("work", numbers(5_000));
        database.jdbc().execute("vacuum analyze");
        JobOptions ordered = JobOptions.defaults().withOrderKey("acme");
        List<Long> line = app.jobs().enqueueAll("work", numbers(10), ordered);
        Jobs jobs = app.bean(Jobs.class);
        LongUnaryOperator rowsReadToPassOn = first -> jobs.database().inEngineTransaction(tx -> {
            jobs.database().dialect().keepPlans(tx.sql());
            tx.sql().update("update rowcall_job set status = 'CANCELLED' where id = ?", first);
            long before = tx.sql().numbers(ROWS_READ).get(0);
            new OrderKeyRepository(tx).leaveLine(List.of(first), false);
            List<Hint> next = new ArrayList<>();
            if (inOneStatement) {
                new PostgresTurnStatusRepository(tx).passTurnsOn("work", List.of("acme"), next::add);
            } else {
                next.addAll(new OrderKeyRepository(tx).lockIfFirst(List.of(first + 1)));
            }
            assertThat(next).hasSize(1);
            return tx.sql().numbers(ROWS_READ).get(0) - before;
        });
        line.subList(0, 8).forEach(rowsReadToPassOn::applyAsLong);

        app.jobs().enqueueAll("work", numbers(2_000), ordered);

        assertThat(rowsReadToPassOn.applyAsLong(line.get(8))).isBetween(1L, 40L);
    }

    @Test
    void anIdlePollReadsNoMoreForAThousandPriorities() {
        App app = startQuietly(database.url());
        app.jobs()
                .enqueueEach(
                        "work",
                        numbers(1_000),
                        number -> JobOptions.defaults().withPriority(number).withDelay(Duration.ofDays(1)));
        Stores stores = new Stores(app);

        long read = stores.database().inEngineTransaction(tx -> {
            long before = tx.sql().numbers(ROWS_READ).get(0);
            assertThat(app.bean(Jobs.class).tables().of("work").poll(tx, List.of("work")))
                    .isNotEmpty()
                    .noneMatch(Hint::isDue);
            return tx.sql().numbers(ROWS_READ).get(0) - before;
        });

        assertThat(read).isBetween(1L, 10L);
    }

    @Test
    void aPartitionsClaimMeetsNoPausedOrDelayedJob() {
        App app = startQuietly(database.url());
        JobOptions options = JobOptions.defaults();
        app.jobs().enqueueEach("work", numbers(500), number -> options.withPartition("paused-" + number));
        app.transactions()
                .executeWithoutResult(transaction ->
                        numbers(500).forEach(number -> app.bean(JobAdmin.class).pause("work", "paused-" + number)));
        app.jobs()
                .enqueueEach(
                        "work",
                        numbers(5_000),
                        number -> options.withPartition("later-" + number % 500).withDelay(Duration.ofDays(1)));
        app.jobs().enqueueAll("work", numbers(100), options.withPartition("open"));
        Jobs jobs = app.bean(Jobs.class);
        QueueStore store = new TableStore(
                jobs.database().joiningCallers(),
                jobs.tables().jobs(),
                jobs.engine().settings(),
                jobs.features().gates());
        database.jdbc().execute("analyze");

        List<Cursor> due = store.poll(List.of("work")).stream()
                .filter(Hint::isDue)
                .map(Hint::cursor)
                .toList();

        assertThat(due).extracting(cursor -> cursor.lane().partition()).containsExactly("open");
        app.transactions().executeWithoutResult(transaction -> {
            long before = app.jdbc().queryForObject(ROWS_READ, Long.class);
            assertThat(store.claim(new ClaimRequest("work", 1, 4, due)).rows()).hasSize(4);
            assertThat(app.jdbc().queryForObject(ROWS_READ, Long.class) - before)
                    .isBetween(4L, 40L);
        });
    }

    /** With no background work, so that only the test sends statements. */
    private App startQuietly(String url, String... properties) {
        App app = closing(new App(
                url,
                Stream.concat(Stream.of(LeanApplication.class, "rowcall.worker.enabled=false"), Stream.of(properties))
                        .toArray()));
        app.context().getBean("rowcallLifecycle", Lifecycle.class).stop();
        return app;
    }
}
