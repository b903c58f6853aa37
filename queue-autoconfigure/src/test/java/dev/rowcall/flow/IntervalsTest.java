package dev.rowcall.flow;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.ScheduleInfo;
import dev.rowcall.autoconfigure.Stores;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class IntervalsTest extends FlowTest {

    private static final Duration PERIOD = Duration.ofMillis(300);

    private final Queue<Long> runs = new ConcurrentLinkedQueue<>();

    @AfterEach
    void unschedule() {
        jobs.unschedule(queue);
    }

    @Test
    void aFixedDelayCountsFromTheEndOfEachRunHoweverItEnds() {
        listenEverywhere(ListenerOptions.defaults().withMaxAttempts(1), (number, job) -> {
            runs.add(job.id());
            Thread.sleep(100);
            Assert.state(runs.size() != 2, "Planned");
        });

        jobs.scheduleWithFixedDelay(queue, PERIOD, queue, 1, PLAIN.withPartition("a"));

        List<JobInfo> first = awaitRuns(3);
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
        awaitCount(JobStatus.READY, 1);

        app.jdbc().update("delete from rowcall_job where queue = ?", queue);

        awaitCount(JobStatus.READY, 1);
    }

    @Test
    void aFixedRateKeepsItsBeatAndNeverOverlaps() {
        listenEverywhere(ListenerOptions.defaults(), (number, job) -> {
            runs.add(job.id());
            gate.pass();
        });
        jobs.scheduleAtFixedRate(queue, PERIOD, queue, 1, PLAIN);
        gate.awaitArrivals(1);
        throughout(PERIOD.multipliedBy(2), () -> assertThat(runs).hasSize(1));

        gate.open();

        // On a busy machine a run may outlast the period, which moves the beat.
        eventually(() -> {
            List<JobInfo> all = runs.stream().map(app::job).toList();
            assertThat(IntStream.range(1, all.size())
                            .mapToObj(i -> Duration.between(
                                    all.get(i - 1).runAt(), all.get(i).runAt())))
                    .containsSequence(PERIOD, PERIOD);
        });
    }

    @Test
    void aPausedScheduleStaysSoWhenItIsSavedAgainAndResumesAsWhatItHasBecome() {
        Schedules schedules = app.bean(Flow.class).schedules();
        jobs.schedule(queue, "@yearly", ZoneOffset.UTC, queue, 1);

        assertThat(List.of(schedules.pause(queue), schedules.pause(queue))).containsExactly(true, false);
        jobs.scheduleAtFixedRate(queue, PERIOD, queue, 2, PLAIN);

        assertThat(schedules.after("", "", 100))
                .filteredOn(schedule -> schedule.name().equals(queue))
                .extracting(ScheduleInfo::paused, ScheduleInfo::nextRunAt, ScheduleInfo::cron, ScheduleInfo::fixedRate)
                .containsExactly(tuple(true, Optional.empty(), Optional.empty(), Optional.of(PERIOD)));
        throughout(PERIOD, () -> assertThat(count(JobStatus.READY)).isZero());
        assertThat(List.of(schedules.resume(queue), schedules.resume(queue))).containsExactly(true, false);
        awaitCount(JobStatus.READY, 1);
    }

    @Test
    void thePurgeSparesACronThatAReleasedNodeSavedOverAnInterval() {
        jobs.schedule(queue, "@yearly", ZoneOffset.UTC, queue, 1);
        app.jdbc()
                .update(
                        "update rowcall_schedule set annotated = true, interval_at = ? where name = ?",
                        database.time(Instant.EPOCH),
                        queue);

        new Stores(app).database().inEngineTransaction(tx -> tx.retention().deleteSchedules(Schedules.ABANDONED));

        assertThat(jobs.unschedule(queue)).isTrue();
    }

    private List<JobInfo> awaitRuns(int count) {
        eventually(() -> assertThat(runs).hasSizeGreaterThanOrEqualTo(count));
        return runs.stream().limit(count).map(app::job).toList();
    }
}
