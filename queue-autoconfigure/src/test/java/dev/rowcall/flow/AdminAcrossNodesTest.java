package dev.rowcall.flow;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.JobStatus;
import dev.rowcall.QueueLimits;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Gate;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdminAcrossNodesTest extends DatabaseTest {

    private static final String NO_WORKER = "rowcall.worker.enabled=false";

    @Test
    void aQueuesLimitsOverrideThePropertiesOnOtherNodesFromTheirStart() {
        App operator = start(LeanApplication.class, NO_WORKER);
        JobAdmin admin = operator.bean(JobAdmin.class);
        admin.overrideLimits("work", QueueLimits.defaults().withGlobalConcurrency(1));
        Rows.JOBS.add(operator, 9);
        App worker = startStepped(LeanApplication.class, "rowcall.queues.work.global-concurrency=5");
        Gate gate = closing(new Gate());

        Rows.JOBS.listen(worker, (number, job) -> gate.pass());

        clock.advance(Duration.ofSeconds(1));

        assertThat(gate.arrived()).isOne();
    }

    @Test
    void aBulkActionWaitsAtALockedJobAndAnotherNodeFinishesIt() throws SQLException {
        App asking = start(LeanApplication.class, NO_WORKER);
        List<Long> ids = asking.jobs().enqueueAll("work", numbers(2_000));
        long id;
        try (Connection holder = database.begin()) {
            holder.createStatement().execute("select from rowcall_job where id = " + ids.get(1_200) + " for update");
            JobAdmin admin = asking.bean(JobAdmin.class);
            id = admin.cancelAll(JobFilter.all());
            eventually(() ->
                    assertThat(admin.findBulkAction(id).orElseThrow().handled()).isEqualTo(1_200));
            asking.close();
        }

        JobAdmin other = start(LeanApplication.class).bean(JobAdmin.class);

        eventually(() ->
                assertThat(other.findBulkAction(id).orElseThrow().finishedAt()).isPresent());
        assertThat(other.findBulkAction(id).orElseThrow().changed())
                .isEqualTo(2_000)
                .isEqualTo(jobsIn("CANCELLED"));
        assertThat(other.count(JobFilter.all().withBulkAction(id))).containsEntry(JobStatus.CANCELLED, 2_000L);
    }
}
