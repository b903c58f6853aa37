package dev.rowcall.faults;

import static dev.rowcall.testsupport.Eventually.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.ChildJvm;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Prints how soon rows run elsewhere, with the default settings. */
@Tag("long")
class RecoveryTimeTest extends DatabaseTest {

    @ParameterizedTest
    @ValueSource(strings = {"SIGKILL", "SIGTERM"})
    void aNodesRowsRunElsewhere(String signal) {
        App survivor = start();
        database.jdbc().execute("create table go_on (number int)");
        Stream.of(Rows.values()).forEach(rows -> rows.insert(database, 0, 200));
        ChildJvm node = closing(ScriptedNode.start(
                database,
                "rowcall.lease=60s",
                "script.tables=JOBS,RECIPIENTS",
                "script.act=LINGER",
                "script.row=100",
                "rowcall.defaults.concurrency=1"));
        node.awaitOutput("(?s)ran 100.*ran 100");
        boolean killed = signal.equals("SIGKILL");
        long start = System.nanoTime();

        if (killed) {
            node.kill();
        } else {
            node.terminate();
        }
        Stream.of(Rows.values()).forEach(rows -> rows.listen(survivor, (number, job) -> {}));

        // A terminated node keeps the row that it is running.
        int expected = killed ? 200 : 199;
        upTo(Duration.ofMinutes(5))
                .until(() -> Stream.of(Rows.values()).allMatch(rows -> rows.done(database) == expected));
        System.out.println("After " + signal + ", all rows had run in " + Duration.ofNanos(System.nanoTime() - start));
        for (Rows rows : Rows.values()) {
            assertThat(rows.total(database, "sum(recoveries)") > 0).isEqualTo(killed);
            assertThat(rows.inStatus(database, "PROCESSING")).isEqualTo(200 - expected);
        }
    }
}
