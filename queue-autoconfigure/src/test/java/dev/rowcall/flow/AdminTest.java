package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.BulkAction;
import dev.rowcall.JobFilter;
import dev.rowcall.JobPage;
import dev.rowcall.JobStatus;
import dev.rowcall.JobSummary;
import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueLimits;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class AdminTest extends SteppedTest {

    private final JobFilter ofQueue = JobFilter.all().withQueue(queue);

    @OnEachDatabase
    void aSearchPagesThroughWhatMatchesAndACountAgrees() {
        List<Long> failing = jobs.enqueueEach(queue, numbers(6), number -> PLAIN.withPartition("p" + number % 2));
        List<Long> later =
                jobs.enqueueAll(queue, numbers(5), PLAIN.withDelay(HOUR).withPartition("p0"));
        long debounced = jobs.enqueue(queue, 0, PLAIN.withDebounce(queue, HOUR));
        skip(SECOND);
        listen((number, job) -> {
            throw new NonRetryableException(number < 2 ? "Only 5% of Müller_1" : "Only 50 of MüllerX1");
        });
        untilCount(JobStatus.FAILED, 6);
        Instant failedAt = app.job(failing.get(3)).finishedAt().orElseThrow();

        assertThat(found(ofQueue)).hasSize(12).doesNotHaveDuplicates();
        assertThat(found(ofQueue.withPartition("p0").withStatus(JobStatus.READY)))
                .isEqualTo(later);
        assertThat(found(ofQueue.withErrorContaining("5% OF müller_")))
                .containsExactlyInAnyOrderElementsOf(failing.subList(0, 2));
        assertThat(found(JobFilter.all().withKey(queue))).containsExactly(debounced);
        assertThat(found(ofQueue.withChangedSince(failedAt)))
                .contains(failing.get(3))
                .doesNotContain(debounced);
        assertThat(found(ofQueue.withChangedBefore(failedAt)))
                .contains(debounced)
                .doesNotContain(failing.get(3));
        assertThat(found(JobFilter.all().withIds(failing).withPartition("p1")))
                .containsExactly(failing.get(5), failing.get(3), failing.get(1));
        assertThat(found(JobFilter.all().withIds(List.of()))).isEmpty();
        assertThat(admin.count(ofQueue.withPartition("p0")))
                .containsEntry(JobStatus.FAILED, 3L)
                .containsEntry(JobStatus.READY, 5L)
                .containsEntry(JobStatus.DONE, 0L);
        assertThat(admin.count(JobFilter.all().withKey(queue))).containsEntry(JobStatus.READY, 1L);
        assertThat(admin.queues()).contains(queue);
    }

    @OnEachDatabase
    void deletingAJobLetsItsSuccessorGoButLeavesWhatRunsOrIsCounted() {
        listen((number, job) -> gate.pass());
        long running = jobs.enqueue(queue, 0);
        untilArrivals(1);
        long first = jobs.enqueue(queue, 1, PLAIN.withOrderKey("key").withDelay(HOUR));
        long second = jobs.enqueue(queue, 2, PLAIN.withOrderKey("key"));
        jobs.enqueueGroup(queue, List.of(3), PLAIN.withDelay(HOUR).withPartition("grouped"));
        long member = found(ofQueue.withPartition("grouped")).get(0);

        assertThat(List.of(running, member, first, first))
                .map(admin::delete)
                .containsExactly(false, false, true, false);

        until(second, JobStatus.PROCESSING);
        assertThat(List.of(member, running)).map(admin::runNow).containsExactly(true, false);
        until(member, JobStatus.PROCESSING);
    }

    @OnEachDatabase
    void aBulkActionChangesOnlyWhatMatchedThenAndStillDoes() {
        List<Long> ids = jobs.enqueueAll(queue, numbers(600), PLAIN.withDelay(HOUR));

        long id = app.transactions().execute(open -> {
            long asked = admin.deleteAll(ofQueue.withStatus(JobStatus.READY));
            jobs.cancel(ids.get(550));
            jobs.enqueue(queue, 600);
            return asked;
        });

        assertThat(untilEnd(id))
                .extracting(BulkAction::total, BulkAction::handled, BulkAction::changed, BulkAction::description)
                .containsExactly(600L, 600L, 599L, "Delete: queue " + queue + ", status READY");
        assertThat(List.of(count(JobStatus.READY), count(JobStatus.CANCELLED))).containsOnly(1L);
        assertThat(admin.bulkActions(1)).extracting(BulkAction::id).containsExactly(id);
    }

    @OnEachDatabase
    void aBulkActionCanBeStoppedAndCountsApartWhatItHasOnlyAskedToStop() {
        listen((number, job) -> gate.pass());
        jobs.enqueue(queue, 0);
        untilArrivals(1);
        jobs.enqueueAll(queue, numbers(5), PLAIN.withDelay(HOUR));
        long mistake = admin.deleteAll(ofQueue);

        assertThat(admin.stopBulkAction(mistake)).isTrue();

        assertThat(untilEnd(mistake))
                .extracting(BulkAction::stopped, BulkAction::total, BulkAction::handled)
                .containsExactly(true, 5L, 0L);
        assertThat(admin.stopBulkAction(mistake)).isFalse();
        assertThat(untilEnd(admin.cancelAll(ofQueue)))
                .extracting(BulkAction::changed, BulkAction::askedToStop)
                .containsExactly(5L, 1L);
    }

    @OnEachDatabase
    void jobsAreCancelledRetriedInTheirOrderAndRunEarlyInBulk() {
        jobs.enqueueEach(queue, numbers(10), number -> number < 5 ? PLAIN.withOrderKey("key") : PLAIN);
        assertThat(untilEnd(admin.cancelAll(ofQueue)).changed()).isEqualTo(10);
        jobs.enqueue(queue, 10, PLAIN.withDelay(HOUR));
        listen((number, job) -> ran.add(number));

        assertThat(untilEnd(admin.retryAll(ofQueue)).changed()).isEqualTo(10);
        assertThat(untilEnd(admin.runAllNow(ofQueue)).changed()).isOne();

        untilCount(JobStatus.DONE, 11);
        assertThat(ran).containsSubsequence(0, 1, 2, 3, 4);
        assertThat(untilEnd(admin.retryAll(ofQueue)).total()).isZero();
    }

    @OnEachDatabase
    void aQueuesStoredLimitsOverrideItsOwnUntilTheyAreReset() {
        listen(DEFAULTS.withGlobalConcurrency(5), (number, job) -> gate.pass());
        admin.overrideLimits(queue, QueueLimits.defaults().withGlobalConcurrency(1));
        advance(A_WHILE);
        jobs.enqueueAll(queue, numbers(9));
        untilArrivals(1);

        admin.overrideLimits(queue, QueueLimits.defaults().withGlobalConcurrency(3));
        untilArrivals(3);
        admin.resetLimits(queue);

        untilArrivals(5);
        assertThat(admin.overriddenLimits(queue).globalConcurrency()).isEmpty();
    }

    @OnEachDatabase
    void aPartitionIsPausedAndLimitedAloneAndThenLeavesNoRow() {
        listen(DEFAULTS.withPartitionConcurrency(1), (number, job) -> gate.pass());
        assertThat(List.of(admin.pause(queue, "paused"), admin.pause(queue, "paused")))
                .containsExactly(true, false);
        Stream.of("paused", "large", "small")
                .forEach(name -> jobs.enqueueAll(queue, numbers(5), PLAIN.withPartition(name)));
        untilArrivals(2);

        admin.overrideLimits(queue, "large", QueueLimits.defaults().withPartitionConcurrency(3));

        untilArrivals(4);
        assertThat(admin.overriddenLimits(queue, "large").partitionConcurrency())
                .contains(3);
        gate.open();
        untilCount(JobStatus.DONE, 10);
        assertThat(admin.isPaused(queue, "paused")).isTrue();
        assertThat(count(JobStatus.READY)).isEqualTo(5);
        assertThat(admin.resume(queue, "paused")).isTrue();
        untilCount(JobStatus.DONE, 15);
        admin.resetLimits(queue, "large");
        assertThat(app.jdbc().queryForList("select 1 from rowcall_gate where queue = ?", queue))
                .isEmpty();
    }

    @OnEachDatabase
    void theJobsOfAPausedPartitionAreNotLate() {
        admin.pause(queue, "paused");
        jobs.enqueue(queue, 1, PLAIN.withPartition("paused"));
        skip(HOUR);
        assertThat(state().oldestDue()).isZero();

        jobs.enqueue(queue, 2, PLAIN.withPartition("active"));

        assertThat(state().oldestDue()).isPositive().isLessThan(A_WHILE);
    }

    @Test
    void badInputIsRefusedWithItsCause() {
        QueueLimits none = QueueLimits.defaults();
        Map.<String, ThrowingCallable>of(
                        "such as 50/s", () -> admin.overrideLimits(queue, none.withRateLimit("fast")),
                        "from 1 to 1000000", () -> admin.overrideLimits(queue, none.withPartitionConcurrency(0)),
                        "withPartitionRateLimit", () -> admin.overrideLimits(queue, "a", none.withRateLimit("1/s")),
                        "not be blank", () -> admin.pause(queue, ""),
                        "The limit must be", () -> admin.search(ofQueue, 0),
                        "The place in the list", () -> admin.search(ofQueue, "nonsense", 1),
                        "The filter is null", () -> admin.deleteAll(null))
                .forEach((words, call) -> assertThatThrownBy(call)
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining(words));
    }

    private List<Long> found(JobFilter filter) {
        return Stream.iterate(
                        Optional.of(admin.search(filter, 2)),
                        Optional::isPresent,
                        page -> page.flatMap(JobPage::next).map(next -> admin.search(filter, next, 2)))
                .flatMap(page -> page.orElseThrow().jobs().stream())
                .map(JobSummary::id)
                .toList();
    }

    private BulkAction untilEnd(long id) {
        until(() ->
                assertThat(admin.findBulkAction(id).orElseThrow().finishedAt()).isPresent());
        return admin.findBulkAction(id).orElseThrow();
    }
}
