package dev.rowcall;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Gate;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.testsupport.ChildJvm;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class ManyQueuesTest extends DatabaseTest {

    private static final int QUEUES = 1_000;

    static class Idler {
        @Autowired
        void listen(QueueListenerRegistry listeners) {
            IntStream.range(0, QUEUES)
                    .forEach(queue -> listeners.register(
                            "idle-" + queue,
                            Integer.class,
                            (number, job) -> System.out.println("Threads at most: "
                                    + ManagementFactory.getThreadMXBean().getPeakThreadCount() + ".")));
        }

        public static void main(String[] arguments) {
            LeanApplication.run(Idler.class, arguments);
        }
    }

    @Test
    @Tag("long")
    void aThousandIdleQueuesTakeFewerThanFiftyThreads() {
        ChildJvm node = closing(new ChildJvm(Idler.class, List.of("spring.datasource.url=" + database.url())));
        node.awaitOutput(LeanApplication.READY);

        database.number("select rowcall_enqueue('idle-999', '1', delay => '2 s')");

        node.awaitOutput("Threads at most: ");
        assertThat(Integer.parseInt(node.output().replaceFirst("(?s).*Threads at most: (\\d+)\\..*", "$1")))
                .isLessThanOrEqualTo(50);
    }

    @Test
    void queuesWhoseOutcomesCannotBeCommittedHoldUpNoOther() throws Exception {
        App app = start(LeanApplication.class);
        Gate gate = closing(new Gate());
        numbers(30).forEach(queue -> {
            app.listeners().register("blocked-" + queue, Integer.class, (number, job) -> gate.pass());
            app.jobs().enqueue("blocked-" + queue, 1);
        });
        gate.awaitArrivals(30);
        try (Connection holder = DriverManager.getConnection(database.url())) {
            holder.setAutoCommit(false);
            holder.createStatement().execute("select from rowcall_job for update");
            gate.open();

            app.listeners().register("free", Integer.class, (number, job) -> {});
            app.awaitJob(app.jobs().enqueue("free", 1), JobStatus.DONE);

            assertThat(jobsIn("PROCESSING")).isEqualTo(30);
        }
        eventually(() -> assertThat(jobsIn("DONE")).isEqualTo(31));
    }
}
