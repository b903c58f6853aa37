package dev.rowcall;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Gate;
import dev.rowcall.harness.Rows;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Rows.class)
@Tag("slow")
class ClaimingTest extends DatabaseTest {

    private final Rows rows;

    ClaimingTest(Rows rows) {
        this.rows = rows;
    }

    @Test
    void claimsGrowToTheBatchSizeForFastHandlers() {
        App app = start("rowcall.defaults.batch-size=40");
        rows.listen(app, (number, job) -> {});

        rows.add(app, 2_000);

        rows.awaitDone(database, 2_000);
        assertThat(app.meters()
                        .get("rowcall.claim.size")
                        .tag("queue", rows.queue())
                        .summary()
                        .max())
                .isEqualTo(40);
    }

    @Test
    void aNodeWhoseHandlersTurnSlowGivesBackWhatItCannotStart() {
        App app = start("rowcall.defaults.concurrency=3");
        Gate gate = closing(new Gate());
        // By count and not by number, since rows that were given back in a stall of the JVM can be overtaken.
        AtomicInteger started = new AtomicInteger();
        rows.listen(app, (number, job) -> {
            if (started.incrementAndGet() > 500) {
                gate.pass();
            }
        });

        rows.add(app, 800);

        gate.awaitArrivals(3);
        eventually(() -> assertThat(rows.ready(database)).isEqualTo(297));
        throughout(
                Duration.ofMillis(600),
                () -> assertThat(rows.inStatus(database, "PROCESSING")).isEqualTo(3));
        assertThat(rows.total(database, "sum(attempts)")).isEqualTo(503);
    }

    @Test
    void shutdownLetsRunningRowsFinishAndStartsNoMore() {
        App app = start("rowcall.defaults.concurrency=2");
        Gate gate = closing(new Gate());
        rows.listen(app, (number, job) -> gate.pass());
        rows.add(app, 10);
        gate.awaitArrivals(2);

        CompletableFuture<Void> closed = CompletableFuture.runAsync(app::close);
        throughout(Duration.ofMillis(500), () -> assertThat(closed).isNotDone());
        gate.open();
        closed.join();

        assertThat(rows.done(database)).isEqualTo(2);
        assertThat(rows.ready(database)).isEqualTo(8);
        assertThat(database.number("select count(*) from rowcall_lease")).isZero();
    }
}
