package dev.rowcall.faults;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.QueueListener;
import dev.rowcall.actuate.RowcallHealthIndicator;
import dev.rowcall.engine.Engine;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.ChildJvm;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.health.contributor.Status;

/** Background tasks without memory or without rights. */
@Tag("slow")
class BackgroundFaultsTest extends DatabaseTest {
    /** A job of its queue heap takes all memory for a second. */
    static class Glutton {
        @Autowired
        RowcallHealthIndicator health;

        @Autowired
        Engine engine;

        @QueueListener("work")
        void work(int number) throws InterruptedException {
            Thread.sleep(1);
        }

        @QueueListener(value = "ticks", cron = "* * * * * *")
        void tick() {}

        @QueueListener("health")
        void report(int number) {
            System.out.println("Health is " + health.health(false).getStatus() + " " + engine.problems());
        }

        @QueueListener(value = "heap", concurrency = "1")
        void fill(int number) {
            Object[] hoard = null;
            long until = 0;
            for (int size = 1 << 16; until == 0 || until - System.nanoTime() > 0; ) {
                try {
                    Object[] more = new Object[size];
                    more[0] = hoard;
                    hoard = more;
                } catch (OutOfMemoryError full) {
                    size = Math.max(1, size / 16);
                    until = until == 0 && size == 1 ? System.nanoTime() + 1_000_000_000 : until;
                }
            }
        }

        public static void main(String[] arguments) {
            LeanApplication.run(Glutton.class, arguments);
        }
    }

    @Test
    @Tag("long")
    void everyTaskGoesOnAfterTheHeapWasFull() {
        ChildJvm node = closing(new ChildJvm(
                Glutton.class,
                List.of(
                        "-Xmx128m",
                        "-XX:-ExitOnOutOfMemoryError",
                        "spring.datasource.url=" + database.url(),
                        "rowcall.lease=8s",
                        "rowcall.statement-timeout=3s",
                        QUICK_RETRIES)));
        node.awaitOutput(LeanApplication.READY);
        Rows.JOBS.insert(database, 0, 200);
        eventually(() -> assertThat(unfinished("work")).isZero());

        for (int round = 1; round <= 2; round++) {
            Rows.JOBS.insert(database, 0, 2_000);
            database.number("select rowcall_enqueue('heap', '1')");
            eventually(() -> assertThat(unfinished("heap")).isZero());
        }

        eventually(() -> assertThat(unfinished("work")).isZero());
        long newest = database.number("select max(id) from rowcall_job");
        eventually(() -> {
            database.number("select rowcall_enqueue('health', '1')");
            assertThat(node.output()).contains("Health is UP");
            assertThat(database.number(
                            "select count(*) from rowcall_job where queue = 'ticks' and status = 'DONE' and id > ?",
                            newest))
                    .isPositive();
        });
        assertThat(node.output()).contains("OutOfMemoryError");
    }

    @Test
    void aTaskThatLacksAPrivilegeIsNamedWithTheReasonAndTheOthersGoOn() {
        start(LeanApplication.class).close();
        String role = database.newRole();
        String all = "grant all on all tables in schema public to " + role;
        database.jdbc().execute(all);
        App app = start("spring.datasource.url=" + database.urlAs(role), "rowcall.retention=1s");
        Queue<Integer> ran = new ConcurrentLinkedQueue<>();
        Rows.JOBS.listen(app, (number, job) -> ran.add(number));
        database.jdbc()
                .execute("revoke update on rowcall_group from %1$s; revoke delete on rowcall_job from %1$s"
                        .formatted(role));
        app.transactions()
                .executeWithoutResult(transaction -> numbers(150)
                        .forEach(number ->
                                app.jobs().schedule("often-" + number, "* * * * * *", ZoneOffset.UTC, "work", 0)));
        database.jdbc().execute("revoke update on rowcall_schedule from " + role);

        app.jobs().enqueueGroup("work", List.of(1), JobOptions.defaults().withFollowUp("work", 2));
        app.jobs().enqueueAll("work", List.of(3, 4, 5), JobOptions.defaults().withOrderKey("key"));

        eventually(() -> {
            assertThat(app.health().getDetails().get("problems"))
                    .asString()
                    .containsPattern("schedules is failing[^,]*permission denied for table rowcall_schedule")
                    .containsPattern("groups is failing[^,]*permission denied for table rowcall_group")
                    .containsPattern("purge is failing[^,]*permission denied for table rowcall_job");
            assertThat(ran).containsSubsequence(3, 4, 5);
        });
        assertThat(app.health().getStatus()).isEqualTo(Status.DOWN);
        assertThat(app.meters().get("rowcall.problems").gauge().value()).isEqualTo(3);
        assertThat(app.meters()
                        .get("rowcall.task.problem")
                        .tag("task", "groups")
                        .gauge()
                        .value())
                .isOne();

        ran.clear();
        database.jdbc().execute(all);
        eventually(() -> {
            assertThat(ran).contains(0, 2);
            assertThat(app.health().getStatus()).isEqualTo(Status.UP);
        });
    }

    private long unfinished(String queue) {
        return database.number("select count(*) from rowcall_job where queue = ? and status <> 'DONE'", queue);
    }
}
