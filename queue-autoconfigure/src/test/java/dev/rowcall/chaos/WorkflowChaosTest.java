package dev.rowcall.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.harness.Product;
import dev.rowcall.testsupport.DatabaseServer;
import dev.rowcall.testsupport.TestDatabase;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Three nodes run workflows while a customer places, pays and cancels them, and faults strike at random. */
@Timeout(value = 2, unit = TimeUnit.HOURS)
@Tag("long")
class WorkflowChaosTest {

    private static final long SEED = Long.getLong("chaos.seed", 1);
    private static final int WORKFLOWS = Integer.getInteger("chaos.workflows", 450);
    private static final int FAULTS = Integer.getInteger("chaos.faults", Fault.Kind.values().length);
    private static final int PER_TRANSACTION = 25;

    private int next;

    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Product#standaloneForSlowTests")
    void eachEndsWithEachEffectOnceAndNoSignalLost(Product product, @TempDir Path journals) throws Exception {
        try (DatabaseServer server = product.newServer()) {
            TestDatabase database = server.newDatabase();
            database.jdbc()
                    .batchUpdate(
                            "create table orders (number int primary key, job bigint, calls int)",
                            "create index orders_by_calls on orders (calls, number)",
                            "create index orders_by_job on orders (job)",
                            "create table effects (number int, name varchar(20))");
            try (App app = new App(
                            database.url(),
                            "rowcall.worker.enabled=false",
                            "spring.datasource.hikari.connection-timeout=500",
                            App.PATIENT_START);
                    Cluster cluster = new Cluster(server, database, journals, WorkflowNode.class)) {
                cluster.strikeWhile(() -> shop(app, WORKFLOWS / FAULTS + 1), FAULTS, new Random(SEED));
                cluster.awaitDrained(() -> {});
            }

            List<String> wrong = new WorkflowChecker(database.jdbc()).check();
            System.out.printf(
                    "Chaos on %s with seed %d: %d workflows, %d faults, %d recoveries, %d wrong%n",
                    product,
                    SEED,
                    database.number("select count(*) from orders"),
                    FAULTS,
                    database.number("select sum(recoveries) from rowcall_job"),
                    wrong.size());
            assertThat(wrong.stream().limit(10)).isEmpty();
            assertThat(database.number("select count(*) from orders")).isGreaterThanOrEqualTo(WORKFLOWS);
            database.jdbc()
                    .update("insert into effects select max(number), 'reserve' from orders where number % 10 = 0");
            assertThat(new WorkflowChecker(database.jdbc()).check())
                    .as("with a doubled effect")
                    .hasSize(1);
        }
    }

    /** The table of orders says what is left to do, so a commit that is in doubt does no harm. */
    private void shop(App app, int orders) {
        for (int placed = 0; placed < orders; placed += PER_TRANSACTION) {
            Cluster.untilCommitted(app, transaction -> {
                List<Integer> numbers =
                        IntStream.range(next, next += PER_TRANSACTION).boxed().toList();
                Iterator<Long> ids = app.jobs().enqueueAll("orders", numbers).iterator();
                numbers.forEach(number -> app.jdbc().update("insert into orders values (?, ?, 0)", number, ids.next()));
            });
            Cluster.untilCommitted(app, transaction -> call(app, 1));
            Cluster.untilCommitted(app, transaction -> call(app, 0));
        }
        Cluster.untilCommitted(app, transaction -> call(app, 1));
    }

    /** Each order gets two calls. */
    private static void call(App app, int callsSoFar) {
        app.jdbc()
                .queryForList("select number, job from orders where calls = ?", callsSoFar)
                .forEach(order -> {
                    int number = (Integer) order.get("number");
                    long job = (Long) order.get("job");
                    WorkflowNode.Fate fate = WorkflowNode.Fate.of(number);
                    if (fate == WorkflowNode.Fate.SUBSCRIBED) {
                        // Each payload is its signal's id too. The last comes after the one that ends the loop.
                        (callsSoFar == 0 ? List.of("1", "1") : List.of("1", "2", "2", "end", "3", "3"))
                                .forEach(id -> assertThat(
                                                app.jobs().signal(job, id.equals("end") ? "cancelled" : "paid", id, id))
                                        .isTrue());
                    } else if (fate == WorkflowNode.Fate.CANCELLED && callsSoFar == 1) {
                        assertThat(app.jobs().cancel(job)).isTrue();
                    } else if (fate != WorkflowNode.Fate.CANCELLED && fate != WorkflowNode.Fate.UNPAID) {
                        assertThat(app.jobs().signal(job, "paid", Integer.toString(callsSoFar + 1)))
                                .isTrue();
                    }
                    boolean late = callsSoFar == 1
                            && (fate == WorkflowNode.Fate.CANCELLED || fate == WorkflowNode.Fate.UNPAID);
                    if (late && app.jobs().signal(job, "paid", "late")) {
                        app.jdbc().update("insert into effects values (?, 'accepted')", number);
                    }
                    app.jdbc().update("update orders set calls = calls + 1 where number = ?", number);
                });
    }
}
