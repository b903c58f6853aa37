package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobFilter;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.ScheduleInfo;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.time.ZoneOffset;
import java.util.List;

class QueueMovesTest extends SteppedTest {
    private final String old = queue + "-old";

    @OnEachDatabase
    void jobsSchedulesAndSubscriptionsMoveWithTheirKeysAndTheirOrder() {
        jobs.enqueueAll(old, numbers(3), PLAIN.withOrderKey("key"));
        long unique = jobs.enqueue(old, 10, PLAIN.withUniqueKey("once").withDelay(DAY));
        jobs.enqueue(old, 11, PLAIN.withPartition("p").withDelay(SECOND));
        jobs.cancel(jobs.enqueue(old, 12));
        jobs.schedule("yearly", "@yearly", ZoneOffset.UTC, old, 13);
        jobs.subscribe("news", old);
        listen((number, job) -> ran.add(number));
        advance(SECOND.dividedBy(2));

        assertThat(admin.moveQueue(old, queue)).isEqualTo(6);

        jobs.enqueue(queue, 3, PLAIN.withOrderKey("key"));
        assertThat(jobs.enqueue(queue, 14, PLAIN.withUniqueKey("once"))).isEqualTo(unique);
        untilCount(JobStatus.DONE, 5);
        assertThat(ran).containsSubsequence(0, 1, 2, 3).contains(11);
        assertThat(admin.schedules("", 10)).extracting(ScheduleInfo::queue).containsExactly(queue);
        assertThat(jobs.publish("news", 15)).containsOnlyKeys(queue);
        assertThat(admin.search(JobFilter.all().withQueue(old), 10).jobs()).isEmpty();
    }

    @OnEachDatabase
    void nothingMovesIfBothQueuesUseAKey() {
        for (JobOptions options : List.of(PLAIN.withOrderKey("key"), PLAIN.withUniqueKey("key"))) {
            long plain = jobs.enqueue(old, 0);
            jobs.enqueue(old, 1, options);
            long inTheWay = jobs.enqueue(queue, 2, options);

            assertThatThrownBy(() -> admin.moveQueue(old, queue)).hasMessageContaining("Nothing was moved");
            assertThat(app.job(plain).queue()).isEqualTo(old);

            jobs.cancel(inTheWay);
            advance(A_WHILE);
            assertThat(admin.moveQueue(old, queue)).isEqualTo(2);
        }
    }

    @OnEachDatabase
    void nothingMovesWhileAJobRuns() {
        listen((number, job) -> gate.pass());
        jobs.enqueue(queue, 1);
        untilArrivals(1);
        long later = jobs.enqueue(queue, 2, PLAIN.withDelay(DAY));

        assertThatThrownBy(() -> admin.moveQueue(queue, old)).hasMessageContaining("are running");

        assertThat(app.job(later).queue()).isEqualTo(queue);
    }
}
