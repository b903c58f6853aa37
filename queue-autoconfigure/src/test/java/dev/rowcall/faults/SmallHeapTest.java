package dev.rowcall.faults;

import static dev.rowcall.testsupport.Eventually.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.QueueListener;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.ChildJvm;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Backlogs far larger than the 256 MB heap of the child process that drains them. */
@Timeout(value = 20, unit = TimeUnit.MINUTES)
@Tag("slow")
class SmallHeapTest extends DatabaseTest {

    static class Node {
        @QueueListener("work")
        void run(String payload) {}

        public static void main(String[] arguments) {
            LeanApplication.run(Node.class, arguments);
        }
    }

    @Test
    void payloadsAtTheLimitAfterSmallOnesHaveMadeTheClaimsLarge() {
        drain(2_000, 300);
    }

    @Test
    @Tag("long")
    void fiveThousandPayloadsAtTheLimit() {
        drain(5_000, 5_000);
    }

    @Test
    @Tag("long")
    void fiveMillionJobs() {
        drain(5_000_000, 0);
    }

    private void drain(int small, int large) {
        start().close();
        database.jdbc()
                .update(
                        "insert into rowcall_job (queue, payload) select 'work', '\"a\"' from generate_series(1, ?)",
                        small);
        // Copied from a table, so that the value is compressed once.
        database.jdbc().execute("create table large as select '\"' || repeat('x', 1048574) || '\"' as payload");
        database.jdbc()
                .update(
                        "insert into rowcall_job (queue, payload) select 'work', payload from large, generate_series(1, ?)",
                        large);

        ChildJvm node = closing(new ChildJvm(Node.class, List.of("spring.datasource.url=" + database.url())));

        upTo(Duration.ofMinutes(15))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> !node.isAlive()
                        || database.number(
                                        "select count(*) from (select from rowcall_job where status = 'READY' limit 1) one")
                                == 0);
        assertThat(node.isAlive()).as(node.output()).isTrue();
        Rows.JOBS.awaitDone(database, small + large);
    }
}
