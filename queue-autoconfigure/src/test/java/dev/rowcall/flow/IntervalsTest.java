package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.ScheduleInfo;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class IntervalsTest extends SteppedTest {

    private static final Duration PERIOD = Duration.ofSeconds(3);

    private final Queue<Long> runs = new ConcurrentLinkedQueue<>();

    @OnEachDatabase
    void aFixedDelayCountsFromTheEndOfEachRunHoweverItEnds() {
        listenEverywhere(DEFAULTS.withMaxAttempts(1), (number, job) -> {
            runs.add(job.id());
            take(SECOND);
            Assert.state(runs.size() != 2, "Planned");
        });

        jobs.scheduleWithFixedDelay(queue, PERIOD, queue, 1, PLAIN.withPartition("a"));

        List<JobInfo> first = untilRuns(3);
        for (int i = 1; i < first.size(); i++) {
            assertThat(first.get(i).runAt())
                    .isEqualTo(first.get(i - 1).finishedAt().orElseThrow().plus(PERIOD));
        }
        assertThat(first.get(1).status()).isEqualTo(JobStatus.FAILED);
        assertThat(first.get(0).partition()).contains("a");
    }

    @Test
    void aFixedDelayGoesOnAfterItsJobWasDeleted() {
        jobs.scheduleWithFixedDelay(queue, PERIOD, queue, 1, PLAIN);
        untilCount(JobStatus.READY, 1);

        app.jdbc().update("delete from rowcall_job where queue = ?", queue);

        untilCount(JobStatus.READY, 1);
    }

    @Test
    void aFixedRateKeepsItsBeatAndNeverOverlaps() {
        listenEverywhere(DEFAULTS, (number, job) -> {
            runs.add(job.id());
            gate.pass();
        });
        jobs.scheduleAtFixedRate(queue, PERIOD, queue, 1, PLAIN);
        untilArrivals(1);
        advance(A_WHILE);
        assertThat(runs).hasSize(1);

        gate.open();

        List<JobInfo> all = untilRuns(5);
        assertThat(IntStream.range(3, 5)
                        .mapToObj(i -> Duration.between(
                                all.get(i - 1).runAt(), all.get(i).runAt())))
                .containsExactly(PERIOD, PERIOD);
    }

    @OnEachDatabase
    void aPausedScheduleStaysSoWhenItIsSavedAgainAndResumesAsWhatItHasBecome() {
        jobs.schedule(queue, "@yearly", ZoneOffset.UTC, queue, 1);

        assertThat(List.of(admin.pauseSchedule(queue), admin.pauseSchedule(queue)))
                .containsExactly(true, false);
        jobs.scheduleAtFixedRate(queue, PERIOD, queue, 2, PLAIN);

        assertThat(admin.searchSchedules("", "", 100))
                .filteredOn(schedule -> schedule.name().equals(queue))
                .extracting(ScheduleInfo::paused, ScheduleInfo::nextRunAt, ScheduleInfo::cron, ScheduleInfo::fixedRate)
                .containsExactly(tuple(true, Optional.empty(), Optional.empty(), Optional.of(PERIOD)));
        advance(A_WHILE);
        assertThat(count(JobStatus.READY)).isZero();
        assertThat(List.of(admin.resumeSchedule(queue), admin.resumeSchedule(queue)))
                .containsExactly(true, false);
        untilCount(JobStatus.READY, 1);
    }

    private List<JobInfo> untilRuns(int count) {
        until(() -> assertThat(runs).hasSizeGreaterThanOrEqualTo(count));
        return runs.stream().limit(count).map(app::job).toList();
    }
}
