package dev.rowcall.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rowcall.ChildJob;
import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.WorkflowHandler;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Workflows of the largest sizes. Their times are printed, and their cost is counted in replays. */
@Tag("long")
@Timeout(value = 45, unit = TimeUnit.MINUTES)
class LargeWorkflowsTest extends DatabaseTest {

    private final AtomicInteger replays = new AtomicInteger();
    private final AtomicInteger work = new AtomicInteger();

    @ParameterizedTest
    @ValueSource(ints = {1_000, 10_000})
    void aFanOutIsReplayedAFewTimes(int count) {
        JobInfo job = run(count + " children", (number, flow) -> {
            if (number >= 0) {
                return number;
            }
            replays.incrementAndGet();
            List<ChildJob> children = numbers(count).stream()
                    .map(each -> flow.enqueue("child-" + each, "work", each))
                    .toList();
            return children.stream()
                    .mapToLong(child -> child.await(Integer.class))
                    .sum();
        });

        assertThat(job.result()).contains(Long.toString((long) count * (count - 1) / 2));
        assertThat(replays).hasValueLessThan(10);
    }

    @ParameterizedTest
    @CsvSource({"1000, false", "10000, false", "1000, true", "10000, true"})
    void eachOfManyStepsRunsOnce(int count, boolean waits) {
        JobInfo job = run(count + " steps" + (waits ? " with a wait after each" : ""), (number, flow) -> {
            replays.incrementAndGet();
            for (int step = 0; step < count; step++) {
                flow.step("step-" + step, Integer.class, work::incrementAndGet);
                if (waits) {
                    flow.sleep("rest-" + step, Duration.ofMillis(1));
                }
            }
            return null;
        });

        assertThat(job.status()).isEqualTo(JobStatus.DONE);
        assertThat(work).hasValue(count);
    }

    @Test
    void aLoopKeepsNoRowOfItsEarlierRounds() {
        int rounds = Integer.getInteger("test.rounds", 100_000);
        long start = System.nanoTime();
        JobInfo job = run(rounds + " rounds", (round, flow) -> {
            replays.incrementAndGet();
            flow.step("renew", Integer.class, work::incrementAndGet);
            if (round % (rounds / 10) == 0) {
                System.gc();
                System.out.printf(
                        "Round %d: %d ms, %d kB of heap%n",
                        round,
                        (System.nanoTime() - start) / 1_000_000,
                        (Runtime.getRuntime().totalMemory()
                                        - Runtime.getRuntime().freeMemory())
                                / 1024);
            }
            if (work.get() < rounds) {
                flow.continueWith(round + 1);
            }
            return round;
        });

        assertThat(job.round()).isEqualTo(rounds);
        assertThat(Stream.of("job", "workflow", "step", "attempt", "todo")
                        .map(table -> database.number("select count(*) from rowcall_" + table)))
                .containsExactly(1L, 1L, 1L, 0L, 0L);
    }

    @Test
    void aWorkflowPastItsLimitOfRecordsFailsAndSaysSo() {
        JobInfo job = run("endless steps", (number, flow) -> {
            for (int step = 0; ; step++) {
                flow.step("step-" + step, String.class, () -> "");
            }
        });

        assertThat(job.lastError().orElseThrow()).contains("25,000 records", "the limits are 25,000 and 67,108,864");
    }

    private JobInfo run(String what, WorkflowHandler<Integer> workflow) {
        App app = start(LeanApplication.class);
        app.listeners().registerWorkflow("work", Integer.class, ListenerOptions.defaults(), workflow);
        long id = app.jobs().enqueue("work", -1);
        catchThrowable(() -> app.jobs().awaitResult(id, Object.class, Duration.ofMinutes(40)));
        JobInfo job = app.job(id);
        System.out.printf(
                "%s: %d ms, %d runs%n",
                what,
                Duration.between(job.enqueuedAt(), job.finishedAt().orElseThrow())
                        .toMillis(),
                replays.get());
        return job;
    }
}
