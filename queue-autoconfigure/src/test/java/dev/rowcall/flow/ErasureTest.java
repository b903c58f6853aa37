package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobContext;
import dev.rowcall.JobFilter;
import dev.rowcall.JobOptions;
import dev.rowcall.JobPage;
import dev.rowcall.JobStatus;
import dev.rowcall.JobSummary;
import dev.rowcall.NonRetryableException;
import dev.rowcall.RetryAfterException;
import dev.rowcall.ScheduleInfo;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.Tables;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.Assert;

class ErasureTest extends WorkflowTest {
    private static final String ADDRESS = "ann@example.com";
    private static final String TAG = "customer:" + ADDRESS;
    private static final JobOptions HERS = PLAIN.withTag(TAG).withHeader("to", ADDRESS);

    @OnEachDatabase
    void jobsAndSchedulesAreFoundByTheirExactTag() {
        List<Long> hers =
                jobs.enqueueAll(queue, numbers(3), PLAIN.withTag("customer:4").withTag("100%, _ü"));
        jobs.enqueue(queue, 3, PLAIN.withTag("customer:42"));
        jobs.schedule("hers", "@yearly", ZoneOffset.UTC, queue, 4, PLAIN.withTag("customer:4"));
        jobs.schedule("his", "@yearly", ZoneOffset.UTC, queue, 5, PLAIN.withTag("customer:42"));
        long tick = admin.runSchedule("hers").orElseThrow();
        JobFilter filter = JobFilter.all().withTag("customer:4");

        JobPage first = admin.search(filter, 2);

        assertThat(first.jobs()).extracting(JobSummary::id).containsExactly(tick, hers.get(2));
        assertThat(admin.search(filter, first.next().orElseThrow(), 2).jobs())
                .extracting(JobSummary::id)
                .containsExactly(hers.get(1), hers.get(0));
        assertThat(admin.count(JobFilter.all().withTag("100%, _ü"))).containsEntry(JobStatus.READY, 3L);
        assertThat(admin.schedulesWithTag("customer:4", "", 10))
                .extracting(ScheduleInfo::name)
                .containsExactly("hers");
        assertThat(app.job(hers.get(0)).tags()).containsExactlyInAnyOrder("customer:4", "100%, _ü");
        assertThat(app.job(hers.get(0)).headers()).isEmpty();
        admin.cancelAll(filter);
        untilCount(JobStatus.CANCELLED, 4);
        assertThat(count(JobStatus.READY)).isOne();
    }

    @OnEachDatabase
    void nothingOfATagIsLeftInAnyTable() {
        long others = leaveWorkInEveryState();
        assertThat(Tables.containing(app, ADDRESS))
                .contains(
                        "rowcall_job",
                        "rowcall_step",
                        "rowcall_signal",
                        "rowcall_signal_id",
                        "rowcall_workflow",
                        "rowcall_attempt",
                        "rowcall_checkpoint",
                        "rowcall_progress",
                        "rowcall_schedule",
                        "rowcall_order_key",
                        "rowcall_circuit",
                        "rowcall_bulk",
                        "rowcall_tag");

        assertThat(admin.erase(TAG, Duration.ZERO))
                .as("while jobs are under way")
                .isFalse();
        until(() -> assertThat(admin.erase(TAG, Duration.ZERO)).isTrue());

        assertThat(Tables.containing(app, ADDRESS)).isEmpty();
        assertThat(done).containsExactly("undone");
        assertThat(app.job(others).payload()).isEqualTo("\"bo\"");
        advance(A_WHILE);
        assertThat(Tables.containing(app, ADDRESS)).isEmpty();
    }

    @OnEachDatabase
    void theJobsBehindAnErasedOneGoOnAndItsGroupFinishes() {
        listen((number, job) -> ran.add(number));
        jobs.enqueue(queue, 1, HERS.withOrderKey("shared").withDelay(DAY));
        long behind = jobs.enqueue(queue, 2, PLAIN.withOrderKey("shared"));
        long group = jobs.enqueueGroup(queue, List.of(3, 4), HERS.withDelay(DAY).withFollowUp(queue, 5));

        until(() -> assertThat(admin.erase(TAG, Duration.ZERO)).isTrue());

        until(behind, JobStatus.DONE);
        advance(A_WHILE);
        assertThat(ran).containsExactly(2);
        assertThat(jobs.findGroup(group).filter(left -> left.finishedAt().isEmpty()))
                .isEmpty();
    }

    @OnEachDatabase
    void aParentWithoutTheTagEndsUndisturbedAndThenLosesItsCopyOfAChildThatIsGone() {
        worker().listeners().registerWithResult(queue + "-child", Integer.class, DEFAULTS, (number, job) -> ADDRESS);
        define((number, flow) -> {
            String address = flow.enqueue("hers", queue + "-child", 1, HERS).await(String.class);
            flow.awaitSignal("go", Boolean.class, DAY);
            return "sent " + address.length();
        });
        long parent = jobs.enqueue(queue, 1);
        untilWaitingFor(parent, "go");
        assertThat(jobs.purge(queue + "-child", JobStatus.DONE, Duration.ZERO)).isOne();
        advance(A_WHILE);

        assertThat(admin.erase(TAG, Duration.ZERO)).isFalse();
        jobs.signal(parent, "go", true);
        assertThat(resultOf(parent)).isEqualTo("sent 15");

        assertThat(admin.erase(TAG, Duration.ZERO)).isTrue();
        assertThat(Tables.containing(app, ADDRESS)).isEmpty();
    }

    @Test
    void aTransactionThatMayNotSeeTheLatestJobsIsRefused() {
        TransactionTemplate snapshot = app.transactions();
        snapshot.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);

        assertThatThrownBy(() -> snapshot.execute(open -> admin.erase(TAG, HOUR)))
                .hasMessageContaining("READ COMMITTED");
        assertThatThrownBy(() -> snapshot.execute(open -> admin.moveQueue("old", "new")))
                .hasMessageContaining("READ COMMITTED");
    }

    @Test
    void anErasureRollsBackWithItsTransaction() {
        long id = jobs.enqueue(queue, 1, HERS);

        app.transactions().executeWithoutResult(open -> {
            assertThat(admin.erase(TAG, HOUR)).isTrue();
            open.setRollbackOnly();
        });

        assertThat(app.job(id).status()).isEqualTo(JobStatus.READY);
    }

    /** Returns the id of a job that is somebody else's. */
    private long leaveWorkInEveryState() {
        worker().listeners().registerWithResult(queue, String.class, DEFAULTS, this::meet);
        worker().listeners().register(queue + "-down", String.class, DEFAULTS.withBreakAfter(1), this::meet);
        worker().listeners().registerWorkflow(queue + "-flow", String.class, DEFAULTS, (address, flow) -> {
            flow.step("look up", String.class, () -> address);
            flow.onFailure("undo", () -> done.add("undone"));
            flow.publishState(address);
            flow.enqueue("child", queue, "done").await(String.class);
            flow.awaitSignal("first", String.class, DAY);
            return flow.awaitSignal("never", String.class, DAY);
        });
        long flow = jobs.enqueue(queue + "-flow", ADDRESS, HERS);
        Stream.of("first", "untaken").forEach(name -> jobs.signal(flow, name, ADDRESS, name + ADDRESS));
        jobs.enqueueAll(queue, List.of("done", "runs", "retried", "fails"), HERS);
        jobs.enqueueAll(queue, List.of("fails", ADDRESS), HERS.withOrderKey(ADDRESS));
        jobs.enqueue(queue, ADDRESS, HERS.withUniqueKey(ADDRESS).withDelay(DAY));
        jobs.enqueue(queue, ADDRESS, HERS.withDebounce(ADDRESS, HOUR));
        jobs.enqueue(queue + "-down", "throws", HERS);
        jobs.enqueueGroup(queue, List.of("done", "retried"), HERS.withFollowUp(queue, ADDRESS));
        jobs.schedule("monthly", "@monthly", ZoneOffset.UTC, queue, ADDRESS, HERS);
        admin.runSchedule("monthly");
        admin.retryAll(JobFilter.all().withTag(TAG).withQueue("none"));
        untilWaitingFor(flow, "never");
        untilArrivals(1);
        advance(SECOND);
        return jobs.enqueue(queue, "bo", PLAIN.withTag("customer:bo").withDelay(DAY));
    }

    private String meet(String fate, JobContext job) throws InterruptedException {
        job.checkpoint(ADDRESS);
        job.reportProgress(50, ADDRESS);
        switch (fate) {
            case "runs" -> gate.pass();
            case "retried" -> throw new RetryAfterException(DAY, new IllegalStateException(ADDRESS));
            case "fails" -> throw new NonRetryableException(ADDRESS);
            default -> Assert.state(!fate.equals("throws"), ADDRESS);
        }
        return ADDRESS;
    }
}
