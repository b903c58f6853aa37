package dev.rowcall.faults;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.rowcall.JobHandler;
import dev.rowcall.ListenerOptions;
import dev.rowcall.engine.Engine;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Gate;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Log;
import dev.rowcall.harness.Rows;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Handlers that outlast a lease, a shutdown or their claim. Each test runs on both tables at once. */
@Tag("slow")
class LeaseFaultsTest extends DatabaseTest {

    private static final List<Rows> TABLES = List.of(Rows.values());

    private final Gate gate = closing(new Gate());

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHandlerThatRunsForFiveLeasesRunsOnce(boolean transactional) {
        database.jdbc().execute("create table ledger (number int)");
        for (int node = 0; node < 2; node++) {
            App app = startStepped(
                    LeanApplication.class,
                    "rowcall.lease=4s",
                    "spring.datasource.hikari.transaction-isolation=TRANSACTION_REPEATABLE_READ");
            listen(app, transactional, (number, job) -> {
                app.jdbc().update("insert into ledger values (?)", number);
                gate.pass();
            });
        }
        TABLES.forEach(rows -> rows.insert(database, 0, 1));
        clock.advance(Duration.ofSeconds(20));

        assertThat(gate.arrived()).isEqualTo(2);
        gate.open();
        clock.advance(Duration.ofSeconds(1));

        assertEachDoneAtTheFirstTry(1);
        assertThat(database.number("select count(*) from ledger")).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theEndOfTheShutdownGraceSpendsNoAttempt(boolean ignoresInterrupts) {
        App app = start("rowcall.worker.shutdown-grace=200ms", "rowcall.defaults.max-attempts=1");
        listen(
                app,
                false,
                ignoresInterrupts ? (number, job) -> gate.passIgnoringInterrupts() : (number, job) -> gate.pass());
        TABLES.forEach(rows -> rows.add(app, 1));
        gate.awaitArrivals(2);

        app.close();

        for (Rows rows : TABLES) {
            assertThat(rows.ready(database)).isOne();
            assertThat(rows.total(database, "sum(attempts)")).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLateOutcomeChangesNothingEvenIfTheSameNodeHasClaimedTheRowAgain(boolean transactional) {
        database.jdbc().execute("create table ledger (run text)");
        // With this lease the node does not notice the loss in time, so only the database can refuse the late write.
        App app = start("rowcall.lease=1h");
        Gate second = closing(new Gate());
        Set<String> seen = ConcurrentHashMap.newKeySet();
        listen(app, transactional, (number, job) -> {
            boolean first = seen.add(job.queue());
            (first ? gate : second).pass();
            app.jdbc().update("insert into ledger values (?)", first ? "first" : "second");
        });
        TABLES.forEach(rows -> rows.add(app, 1));
        gate.awaitArrivals(2);
        database.jdbc().update("update rowcall_lease set expires_at = now()");
        start("rowcall.lease=1s");
        second.awaitArrivals(2);

        gate.open();

        eventually(() ->
                assertThat(TABLES).allMatch(rows -> app.bean(Engine.class).running(rows.queue()) == 1));
        throughout(
                Duration.ofMillis(300),
                () -> assertThat(TABLES).allMatch(rows -> rows.inStatus(database, "PROCESSING") == 1));
        second.open();
        TABLES.forEach(rows -> rows.awaitDone(database, 1));
        assertThat(database.number("select count(*) from ledger where run = 'first'"))
                .isEqualTo(transactional ? 0 : 2);
    }

    @Test
    void handlersThatHoldAPoolOfTwoLoseNoLease() {
        Log log = closing(new Log());
        App app = start(LeanApplication.class, "rowcall.lease=4s", "spring.datasource.hikari.maximum-pool-size=2");
        log.attach();
        TABLES.forEach(rows -> rows.add(app, 30));

        listen(app, true, (number, job) -> gate.pass());
        gate.awaitArrivals(2);
        String firstExpiry = "select min(expires_at) from rowcall_lease";
        Set<String> expiries = new HashSet<>();
        eventually(() -> {
            expiries.addAll(database.texts(firstExpiry));
            assertThat(expiries).as("renewals").hasSizeGreaterThan(3);
        });
        gate.open();

        assertEachDoneAtTheFirstTry(30);
        assertThat(log.warnings()).isEmpty();
        eventually(() -> assertThat(
                        app.bean(HikariDataSource.class).getHikariPoolMXBean().getActiveConnections())
                .isZero());
    }

    private static void listen(App app, boolean transactional, JobHandler<Integer> handler) {
        TABLES.forEach(rows ->
                rows.listen(app.listeners(), ListenerOptions.defaults().withTransactional(transactional), handler));
    }

    private void assertEachDoneAtTheFirstTry(int count) {
        for (Rows rows : TABLES) {
            rows.awaitDone(database, count);
            assertThat(rows.total(database, "max(attempts) + sum(recoveries)")).isOne();
        }
    }
}
