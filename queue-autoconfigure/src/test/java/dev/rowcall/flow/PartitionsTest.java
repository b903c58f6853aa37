package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobContext;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.UniqueScope;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import dev.rowcall.store.jdbc.Slices;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PartitionsTest extends SteppedTest {

    private static final ListenerOptions ONE_AT_A_TIME =
            DEFAULTS.withConcurrency(1).withGlobalConcurrency(1);

    private final Queue<String> order = new ConcurrentLinkedQueue<>();

    @OnEachDatabase
    void partitionsAndTheJobsWithNoneTakeTurnsAndPriorityCountsOnlyWithinOne() {
        jobs.enqueueAll(queue, List.of(1, 2, 3, 4), in("a").withPriority(9));
        jobs.enqueueAll(queue, List.of(1, 2, 3));
        jobs.enqueue(queue, 2, in("b"));
        jobs.enqueue(queue, 1, in("b").withPriority(1));
        jobs.enqueue(queue, 9, in("b").withPriority(2).withDelay(HOUR));

        listen(ONE_AT_A_TIME, this::note);

        until(() -> assertThat(order).hasSize(9));
        assertThat(Slices.of(List.copyOf(order), 3))
                .map(Set::copyOf)
                .containsExactly(Set.of("1", "a1", "b1"), Set.of("2", "a2", "b2"), Set.of("3", "a3", "a4"));
    }

    @OnEachDatabase
    void aNewPartitionDoesNotWaitForABacklogAndThatShowsAsReady() {
        long last = jobs.enqueueAll(queue, numbers(500), in("large").withPriority(3))
                .get(499);
        listen(DEFAULTS.withConcurrency(2), (number, job) -> {
            note(number, job);
            gate.pass();
            take(Duration.ofMillis(5));
        });
        untilArrivals(2);
        assertThat(app.job(last))
                .extracting(JobInfo::status, JobInfo::priority, JobInfo::partition)
                .containsExactly(JobStatus.READY, 3, Optional.of("large"));

        jobs.enqueue(queue, 0, in("small"));
        // The other node hears of it by its next poll.
        advance(SECOND);
        gate.open();

        until(() -> assertThat(order).contains("small0"));
        assertThat(List.copyOf(order).indexOf("small0")).isLessThan(50);
    }

    @Test
    void aRoundEndsThoughEverNewPartitionsComeAfterItsPlace() {
        AtomicInteger newest = new AtomicInteger(1_000);
        Runnable arrive = () -> jobs.enqueue(queue, 0, in("p" + newest.incrementAndGet()));
        jobs.enqueueAll(queue, List.of(1, 2), in("a"));
        jobs.enqueueAll(queue, List.of(1, 2));
        IntStream.range(0, 5).forEach(each -> arrive.run());

        listen(ONE_AT_A_TIME, (number, job) -> {
            note(number, job);
            take(Duration.ofMillis(1));
            if (number == 0 && newest.get() < 1_040) {
                arrive.run();
            }
        });

        untilCount(JobStatus.DONE, 44);
        assertThat(List.copyOf(order).subList(0, 30)).contains("a2", "2");
    }

    @Test
    void aBatchListenersClaimIsFilledFromManySmallPartitions() {
        List<Long> ids = jobs.enqueueEach(queue, numbers(100), number -> in("p" + number));

        app.listeners()
                .registerBatch(queue, Integer.class, 100, DEFAULTS, (numbers, batch) -> take(Duration.ofMillis(1)));

        untilCount(JobStatus.DONE, 100);
        assertThat(ids.stream().map(id -> app.job(id).claimedAt()).distinct()).hasSizeLessThan(10);
    }

    @OnEachDatabase
    void aPartitionKeepsToItsConcurrencyOnAllNodesAndHoldsUpNoOther() {
        listenEverywhere(DEFAULTS.withPartitionConcurrency(2), (number, job) -> {
            if (job.partition().equals(Optional.of("busy"))) {
                gate.pass();
            }
        });
        jobs.enqueueAll(queue, numbers(6), in("busy"));
        jobs.enqueueAll(queue, numbers(4), in("other"));
        jobs.enqueueAll(queue, numbers(4));

        advance(SECOND.multipliedBy(2));

        assertThat(gate.arrived()).isEqualTo(2);
        assertThat(count(JobStatus.DONE)).isEqualTo(8);
        gate.open();
        untilCount(JobStatus.DONE, 14);
    }

    @OnEachDatabase
    void eachPartitionHasItsOwnRateAndLeavesNoRowBehind() {
        Stream.of("a", "b").forEach(name -> jobs.enqueueAll(queue, Collections.nCopies(15, 0), in(name)));

        listenEverywhere(DEFAULTS.withPartitionRateLimit("20/s"), this::note);

        advance(Duration.ofMillis(500));
        assertThat(Stream.of("a0", "b0").map(each -> Collections.frequency(order, each)))
                .as("a burst of three, and ten more")
                .containsExactly(13, 13);
        untilCount(JobStatus.DONE, 30);
        until(() -> assertThat(app.jdbc().queryForList("select 1 from rowcall_pace where of_partition"))
                .isEmpty());
    }

    @Test
    void manyPartitionsAtTheirRateHoldUpNoOther() {
        listen(DEFAULTS.withConcurrency(1).withPartitionRateLimit("1/h"), this::note);
        jobs.enqueueEach(queue, numbers(240), number -> in("p" + number % 120));
        untilCount(JobStatus.DONE, 120);

        until(jobs.enqueue(queue, 0, in("z")), JobStatus.DONE);
        until(jobs.enqueue(queue, 0, in("a")), JobStatus.DONE);

        assertThat(count(JobStatus.READY)).isEqualTo(120);
    }

    @OnEachDatabase
    void keysGroupsRetriesAndSnoozesStayInTheirPartition() {
        Set<Integer> seen = ConcurrentHashMap.newKeySet();
        JobOptions options = in("a");
        assertThat(jobs.enqueue(queue, 7, options.withUniqueKey("key")))
                .isEqualTo(jobs.enqueue(queue, 8, in("b").withUniqueKey("key")));
        jobs.enqueueGroup(queue, List.of(1, 2, 3), options.withOrderKey("key").withFollowUp(queue, 4));

        listenEverywhere(DEFAULTS.withPartitionConcurrency(1), (number, job) -> {
            if (!seen.add(number)) {
                note(number, job);
            } else if (number % 2 == 0) {
                job.snooze(Duration.ofMillis(5));
            } else {
                throw new IllegalStateException("Planned");
            }
        });

        untilCount(JobStatus.DONE, 5);
        assertThat(order).hasSize(5).contains("a7").containsSubsequence("a1", "a2", "a3", "a4");
    }

    @Test
    void aCallOfABatchListenerHasJobsOfOnePartition() {
        jobs.enqueueEach(queue, numbers(40), number -> in("p" + number % 2));
        Queue<List<Integer>> calls = new ConcurrentLinkedQueue<>();

        app.listeners().registerBatch(queue, Integer.class, 10, DEFAULTS, (numbers, batch) -> calls.add(numbers));

        untilCount(JobStatus.DONE, 40);
        assertThat(calls)
                .hasSize(4)
                .allSatisfy(call -> assertThat(call).allMatch(number -> number % 2 == call.get(0) % 2));
    }

    @OnEachDatabase
    void aLockedJobHoldsUpNoOtherOfItsPartitionAndStopsTakingRequests() {
        assumeLockedRowsCanBeSkipped();
        JobOptions keyed = in("a").withUniqueKey("key", UniqueScope.UNSTARTED);
        long held = jobs.enqueue(queue, 0, keyed);
        long next = jobs.enqueue(queue, 1, in("a"));
        // With a partition that is held back, claims never come to the end of the due jobs.
        jobs.enqueueAll(queue, numbers(2), in("stuck"));

        whileOpen(() -> jobs.enqueue(queue, 0, keyed), () -> {
            listen(DEFAULTS.withPartitionConcurrency(1), (number, job) -> {
                if (job.partition().orElseThrow().equals("stuck")) {
                    gate.pass();
                }
            });
            until(next, JobStatus.DONE);
            until(() -> assertThat(app.jdbc().queryForList("select job_id from rowcall_passed_over", Long.class))
                    .contains(held));
        });

        until(held, JobStatus.DONE);
    }

    @OnEachDatabase
    void aPlainInsertNeedsOnlyThePartitionsName() {
        jobs.enqueueAll(queue, List.of(1, 2), in("a"));
        app.jdbc().update("insert into rowcall_job (queue, payload, partition_key) values (?, '1', 'b')", queue);
        app.jdbc()
                .update(
                        "insert into rowcall_job (queue, payload, partition_key, priority) values (?, '3', 'a', 1)",
                        queue);

        listen(ONE_AT_A_TIME, this::note);

        until(() -> assertThat(order).containsExactly("a3", "b1", "a1", "a2"));
    }

    @Test
    void theSqlFunctionTakesAPartition() {
        String call = "select rowcall_enqueue(?, %s, priority => 4, partition => ?)";

        for (String payload : List.of("'1'", "to_jsonb(1)", "to_json(1)")) {
            assertThat(app.job(app.jdbc().queryForObject(call.formatted(payload), Long.class, queue, "a")))
                    .extracting(JobInfo::priority, JobInfo::partition)
                    .containsExactly(4, Optional.of("a"));
        }

        assertThatThrownBy(() -> app.jdbc().queryForObject(call.formatted("'1'"), Long.class, queue, " "))
                .hasMessageContaining("a partition must have 1 to 200 characters");
        listen(this::note);
        until(() -> assertThat(order).containsExactly("a1", "a1", "a1"));
    }

    private static JobOptions in(String partition) {
        return PLAIN.withPartition(partition);
    }

    private void note(int number, JobContext job) {
        order.add(job.partition().orElse("") + number);
    }

    @OnEachDatabase
    void theMeterOfDueJobsCountsOnlyThoseThatCouldStartNow() {
        jobs.enqueueAll(queue, numbers(2));
        jobs.enqueue(queue, 0, PLAIN.withPriority(3));
        jobs.enqueueAll(queue, numbers(3), PLAIN.withOrderKey("key"));
        Stream.of(PLAIN, PLAIN.withPartition("open"))
                .forEach(options -> jobs.enqueue(queue, 0, options.withDelay(DAY)));
        Stream.of("open", "paused").forEach(name -> jobs.enqueueAll(queue, numbers(10), PLAIN.withPartition(name)));
        admin.pause(queue, "paused");

        assertThat(state().count("rowcall.due")).isEqualTo(14);

        jobs.pause(queue);
        skip(A_WHILE);
        assertThat(state().count("rowcall.due")).isZero();
    }
}
