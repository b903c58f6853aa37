package dev.rowcall.circuits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.CircuitInfo;
import dev.rowcall.JobContext;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.NonRetryableException;
import dev.rowcall.StepInfo;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class CircuitsTest extends SteppedTest {

    private static final ListenerOptions BREAKING =
            DEFAULTS.withBreakAfter(3).withMaxAttempts(4).withConcurrency(1);

    private final AtomicInteger calls = new AtomicInteger();
    private volatile boolean down = true;

    @OnEachDatabase
    void anOutageStopsTheQueueOnAllNodesAndFailsNoJob() {
        jobs.enqueueAll(queue, numbers(20));
        listenEverywhere(BREAKING, this::call);

        until(() -> assertThat(admin.openCircuits(queue))
                .singleElement()
                .extracting(CircuitInfo::error)
                .asString()
                .contains("Down"));
        for (int quarter = 0; quarter < 4; quarter++) {
            skip(DAY.dividedBy(4));
            advance(Duration.ofMillis(100));
        }

        assertThat(calls.get()).isBetween(3 + 3, 4 + 2 * 4);
        assertThat(state().count("rowcall.circuits.open")).isOne();
        assertThat(app.jdbc()
                        .queryForObject("select sum(attempts) from rowcall_job where status = 'READY'", Integer.class))
                .isEqualTo(2);
        down = false;
        skip(Duration.ofMinutes(2));
        untilCount(JobStatus.DONE, 20);
        assertThat(admin.openCircuits(queue)).isEmpty();
    }

    @Test
    void oneProbeRunsAtATimeHoweverLongItTakes() {
        jobs.enqueueAll(queue, numbers(20));
        listenEverywhere(BREAKING.withConcurrency(5), (number, job) -> {
            call(number, job);
            gate.pass();
        });
        until(() -> assertThat(admin.openCircuits(queue)).isNotEmpty());
        down = false;

        untilArrivals(1);
        advance(A_WHILE);

        assertThat(gate.arrived()).isOne();
        gate.open();
        untilCount(JobStatus.DONE, 20);
    }

    @Test
    void eachPartitionAndTheJobsWithNoneHaveACircuitOfTheirOwnWhichAnOperatorCanClose() {
        configure("initial-backoff=1m");
        jobs.enqueueAll(queue, numbers(5), PLAIN.withPartition("bad"));
        jobs.enqueueAll(queue, numbers(5));
        listen(BREAKING, (number, job) -> Assert.state(!down || job.partition().equals(Optional.of("good")), "Down"));
        until(() -> assertThat(admin.openCircuits(queue))
                .extracting(CircuitInfo::partition)
                .containsExactly(Optional.empty(), Optional.of("bad")));

        until(jobs.enqueue(queue, 0, PLAIN.withPartition("good")), JobStatus.DONE);
        down = false;
        assertThat(List.of(
                        admin.closeCircuit(queue, "bad"),
                        admin.closeCircuit(queue, "bad"),
                        admin.closeCircuit(queue, "good")))
                .containsExactly(true, false, false);
        advance(SECOND.multipliedBy(2));

        assertThat(count(JobStatus.DONE))
                .as("with the two that had not failed yet")
                .isEqualTo(3);
        assertThat(admin.openCircuits(queue)).hasSize(1);
    }

    @Test
    void aSuccessBeginsTheCountAgainAndAHopelessFailureDoesNotCount() {
        jobs.enqueueAll(queue, numbers(20));
        listen(BREAKING.withMaxAttempts(1), (number, job) -> {
            if (number >= 12) {
                throw new NonRetryableException("Bad input");
            }
            Assert.state(number % 3 == 2, "Down");
        });

        untilCount(JobStatus.FAILED, 16);

        assertThat(count(JobStatus.DONE)).isEqualTo(4);
        assertThat(app.jdbc().queryForList("select 1 from rowcall_attempt group by job_id having count(*) > 1"))
                .isEmpty();
    }

    @Test
    void aJobThatAlwaysFailsDoesNotKeepTheCircuitOpen() {
        listen(BREAKING, (number, job) -> Assert.state(number != 0, "Poison"));
        long poison = jobs.enqueue(queue, 0, PLAIN.withPriority(9));
        until(() -> assertThat(admin.openCircuits(queue)).isNotEmpty());

        until(jobs.enqueue(queue, 1), JobStatus.DONE);
        jobs.enqueue(queue, 2);

        until(poison, JobStatus.FAILED);
    }

    @Test
    void aWorkflowsStepSpendsNoAttemptsEither() {
        worker().listeners().registerWorkflow(queue, Integer.class, BREAKING, (number, flow) -> {
            flow.step("call", () -> call(number, flow.job()));
            return null;
        });
        long id = jobs.enqueue(queue, 1);

        until(() -> assertThat(calls.get()).isGreaterThan(7));
        down = false;

        assertThat(until(id, JobStatus.DONE).steps())
                .extracting(StepInfo::attempts)
                .containsExactly(3);
    }

    private void call(int number, JobContext job) {
        calls.incrementAndGet();
        Assert.state(!down, "Down");
    }
}
