package dev.rowcall.faults;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.ChildJvm;
import dev.rowcall.testsupport.MailServer;
import dev.rowcall.testsupport.Programs;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Nodes that are stopped, frozen and killed, as processes. */
@Tag("slow")
@ParameterizedClass
@MethodSource("dev.rowcall.harness.Product#standaloneForSlowTests")
class ProcessFaultsTest extends DatabaseTest {

    private static final String BOTH_TABLES = "script.tables=JOBS,RECIPIENTS";

    private final App survivor = start(
            LeanApplication.class, "rowcall.lease=2s", "rowcall.node=survivor", "rowcall.defaults.max-recoveries=1");
    private final Queue<Integer> ranOnSurvivor = new ConcurrentLinkedQueue<>();
    private final Product product;

    ProcessFaultsTest(Product product) {
        super(product);
        this.product = product;
        database.jdbc().execute("create table go_on (number int)");
    }

    @Test
    void aTerminatedNodeRenewsWhileItDrainsAndLeavesTheRestAtOnce() {
        Stream.of(Rows.values()).forEach(rows -> rows.insert(database, 0, 200));
        ChildJvm node = child(BOTH_TABLES, "script.act=LINGER", "script.row=100", "rowcall.defaults.concurrency=1");
        node.awaitOutput("(?s)ran 100.*ran 100");

        node.terminate();
        Stream.of(Rows.values()).forEach(this::listenOnSurvivor);

        eventually(() -> assertThat(ranOnSurvivor).hasSize(2 * 99));
        throughout(Duration.ofSeconds(3), () -> assertThat(node.isAlive()).isTrue());
        database.jdbc().execute("insert into go_on values (1)");
        node.awaitExit();
        for (Rows rows : Rows.values()) {
            assertThat(rows.done(database)).isEqualTo(200);
            assertThat(rows.total(database, "max(attempts) + sum(recoveries)")).isOne();
        }
        assertThat(ranOnSurvivor).doesNotContain(100);
    }

    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Rows#forSlowTests")
    void aFrozenNodeWakesToFindItsRowsGone(Rows rows) {
        rows.insert(database, 0, 400);
        ChildJvm node = child(
                "script.tables=" + rows,
                "script.act=FREEZE",
                "script.row=300",
                "rowcall.defaults.concurrency=1",
                "rowcall.statement-timeout=2s");
        node.awaitOutput("ran 300");
        listenOnSurvivor(rows);
        rows.awaitDone(database, 400);
        assertThat(rows.total(database, "sum(recoveries)"))
                .as("it froze with unstarted rows")
                .isGreaterThan(1);

        node.thaw();
        node.awaitOutput("told, and interrupted: true");
        node.terminate();
        node.awaitExit();

        assertThat(rows.done(database)).isEqualTo(400);
        assertThat(rows.total(database, "count(last_error)")).isZero();
        assertThat(node.output()).doesNotContain("ran 301");
    }

    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Rows#forSlowTests")
    void onlyTheRowThatKillsItsNodeFails(Rows rows) {
        rows.insert(database, 0, 300);

        for (int crash = 1; crash <= 3; crash++) {
            ChildJvm node = child(
                    "script.tables=" + rows,
                    "script.act=HALT",
                    "script.row=150",
                    "rowcall.defaults.max-attempts=1",
                    "rowcall.defaults.max-recoveries=1");
            assertThat(node.awaitExit()).isEqualTo(9);
            database.jdbc().update("update rowcall_lease set expires_at = '2000-01-01'");
            eventually(() -> assertThat(rows.inStatus(database, "PROCESSING")).isZero());
        }
        listenOnSurvivor(rows);

        rows.awaitDone(database, 299);
        eventually(() -> assertThat(rows.inStatus(database, "FAILED")).isOne());
        assertThat(database.texts("select last_error from " + rows.table() + " where last_error is not null"))
                .singleElement()
                .asString()
                .contains("died or froze 2 times");
        assertThat(ranOnSurvivor).doesNotContain(150);
    }

    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Rows#forSlowTests")
    void aKillJustAfterATransactionalCommitRepeatsNothing(Rows rows) {
        database.jdbc().execute("create table ledger (number int)");
        rows.insert(database, 0, 1);

        assertThat(child("script.tables=" + rows, "script.act=HALT_AFTER_COMMIT")
                        .awaitExit())
                .isEqualTo(9);

        database.jdbc().update("update rowcall_lease set expires_at = '2000-01-01'");
        eventually(() -> assertThat(database.number("select count(*) from rowcall_lease"))
                .isZero());
        assertThat(rows.done(database)).isOne();
        assertThat(database.texts("select number from ledger")).containsExactly("0");
    }

    @Test
    void aCheckpointOutlivesItsNode() {
        Rows.JOBS.insert(database, 0, 1);
        assertThat(child("script.tables=JOBS", "script.act=CHECKPOINT_AND_HALT").awaitExit())
                .isEqualTo(9);
        database.jdbc().update("update rowcall_lease set expires_at = '2000-01-01'");

        Rows.JOBS.listen(
                survivor,
                (number, job) ->
                        ranOnSurvivor.add(job.lastCheckpoint(Integer.class).orElse(0)));

        eventually(() -> assertThat(ranOnSurvivor).containsExactly(42));
    }

    @Test
    void threeKillsDuringASendMissNobody() {
        MailServer relay = closing(new MailServer());
        int recipients = 2_000;
        int connections = 10;
        Rows.RECIPIENTS.insert(database, 0, recipients);

        for (int kill = 1; kill <= 3; kill++) {
            int before = relay.count();
            ChildJvm node = child(relay.properties());
            eventually(() -> assertThat(relay.count()).isGreaterThan(before + 200));
            node.kill();
        }
        start(LeanApplication.class, relay.properties());

        Rows.RECIPIENTS.awaitDone(database, recipients);
        assertThat(Set.copyOf(relay.recipients())).hasSize(recipients);
        assertThat(relay.count()).isLessThanOrEqualTo(recipients + 3 * connections);
    }

    @Test
    @Tag("long")
    void clocksThatAreTwentyMinutesApartAcrossADaylightSavingChangeDoNotMatter() {
        String faketime = Programs.require("faketime");
        List<ChildJvm> nodes = Map.of("+10m", "America/New_York", "-10m", "Asia/Kolkata").entrySet().stream()
                .map(clock -> closing(new ChildJvm(
                        List.of(
                                "env",
                                "FAKETIME_DONT_FAKE_MONOTONIC=1",
                                "FAKETIME_FORCE_MONOTONIC_FIX=0",
                                faketime,
                                "-m",
                                "-f",
                                clock.getKey()),
                        ScriptedNode.class,
                        ScriptedNode.arguments(
                                database, BOTH_TABLES, "script.act=LINGER", "-Duser.timezone=" + clock.getValue()))))
                .toList();
        List<Long> clocks = nodes.stream()
                .map(node -> Long.valueOf(node.awaitOutput("(?s)clock says (\\d+).*" + LeanApplication.READY)
                        .group(1)))
                .toList();
        assertThat(Duration.ofMillis(clocks.get(0) - clocks.get(1)).abs()).isGreaterThan(Duration.ofMinutes(19));
        Stream.of(Rows.values()).forEach(rows -> rows.insert(database, 0, 1));

        long delayed = survivor.transactions().execute(transaction -> {
            if (product == Product.POSTGRESQL) {
                survivor.jdbc().execute("set local time zone '" + zoneThatSpringsForwardInASecond() + "'");
            }
            return survivor.jobs().enqueue("work", 1, JobOptions.defaults().withDelay(Duration.ofSeconds(4)));
        });

        JobInfo job = survivor.awaitJob(delayed, JobStatus.DONE);
        assertThat(Duration.between(job.enqueuedAt(), job.claimedAt().orElseThrow()))
                .isBetween(Duration.ofSeconds(4), Duration.ofMinutes(1));
        database.jdbc().execute("insert into go_on values (1)");
        Rows.JOBS.awaitDone(database, 2);
        Rows.RECIPIENTS.awaitDone(database, 1);
        assertThat(Stream.of(Rows.values()).map(rows -> rows.total(database, "sum(recoveries)")))
                .containsOnly(0L);
    }

    private static String zoneThatSpringsForwardInASecond() {
        OffsetDateTime change = OffsetDateTime.now(ZoneOffset.UTC).plusSeconds(1);
        int day = change.getDayOfYear() - 1;
        return "AAA0BBB,%d/%tT,%d".formatted(day, change, (day + 100) % 365);
    }

    private ChildJvm child(String... properties) {
        return closing(ScriptedNode.start(database, properties));
    }

    private void listenOnSurvivor(Rows rows) {
        rows.listen(survivor, (number, job) -> ranOnSurvivor.add(number));
    }
}
