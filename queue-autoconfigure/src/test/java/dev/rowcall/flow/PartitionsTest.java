package dev.rowcall.flow;

import static dev.rowcall.testsupport.Background.elsewhere;
import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rowcall.JobContext;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.UniqueScope;
import dev.rowcall.autoconfigure.Stores;
import dev.rowcall.harness.Product;
import dev.rowcall.store.JobTable;
import dev.rowcall.store.jdbc.Slices;
import java.time.Duration;
import java.time.Instant;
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

class PartitionsTest extends FlowTest {

    private static final ListenerOptions ONE_AT_A_TIME =
            ListenerOptions.defaults().withConcurrency(1).withGlobalConcurrency(1);

    private final Queue<String> order = new ConcurrentLinkedQueue<>();

    @Test
    void partitionsAndTheJobsWithNoneTakeTurnsAndPriorityCountsOnlyWithinOne() {
        jobs.enqueueAll(queue, List.of(1, 2, 3, 4), in("a").withPriority(9));
        jobs.enqueueAll(queue, List.of(1, 2, 3));
        jobs.enqueue(queue, 2, in("b"));
        jobs.enqueue(queue, 1, in("b").withPriority(1));
        jobs.enqueue(queue, 9, in("b").withPriority(2).withDelay(Duration.ofHours(1)));

        // Otherwise a late hint could start the node on some of them before its first poll has found all.
        jobs.pause(queue);
        listen(ONE_AT_A_TIME, this::note);
        throughout(Duration.ofMillis(300), () -> assertThat(order).isEmpty());
        jobs.resume(queue);

        eventually(() -> assertThat(order).hasSize(9));
        assertThat(Slices.of(List.copyOf(order), 3))
                .map(Set::copyOf)
                .containsExactly(Set.of("1", "a1", "b1"), Set.of("2", "a2", "b2"), Set.of("3", "a3", "a4"));
    }

    @Test
    void aNewPartitionDoesNotWaitForABacklogAndThatShowsAsReady() {
        long last = jobs.enqueueAll(queue, numbers(500), in("large").withPriority(3))
                .get(499);
        listen(ListenerOptions.defaults().withConcurrency(2), (number, job) -> {
            note(number, job);
            gate.pass();
            Thread.sleep(5);
        });
        gate.awaitArrivals(2);
        assertThat(app.job(last))
                .extracting(JobInfo::status, JobInfo::priority, JobInfo::partition)
                .containsExactly(JobStatus.READY, 3, Optional.of("large"));

        jobs.enqueue(queue, 0, in("small"));
        gate.open();

        eventually(() -> assertThat(order).contains("small0"));
        assertThat(List.copyOf(order).indexOf("small0")).isLessThan(100);
        jobs.pause(queue);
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
            if (number == 0 && newest.get() < 1_040) {
                arrive.run();
            }
        });

        awaitCount(JobStatus.DONE, 44);
        assertThat(List.copyOf(order).subList(0, 30)).contains("a2", "2");
    }

    @Test
    void aBatchListenersClaimIsFilledFromManySmallPartitions() {
        List<Long> ids = jobs.enqueueEach(queue, numbers(100), number -> in("p" + number));

        app.listeners().registerBatch(queue, Integer.class, 100, ListenerOptions.defaults(), (numbers, batch) -> {});

        awaitCount(JobStatus.DONE, 100);
        assertThat(ids.stream().map(id -> app.job(id).claimedAt()).distinct()).hasSizeLessThan(30);
    }

    @Test
    void everyJobOfManyPartitionsRunsOnceOnThreeNodes() {
        List<String> odd = List.of("\tTab", "é", "É", "😀", "\uFFFD", "'; --", "x".repeat(200));
        jobs.enqueueEach(queue, numbers(600), number -> in(number < 70 ? odd.get(number % 7) : "p" + number % 150));
        jobs.enqueue(queue, 600, PLAIN.withPriority(JobTable.PARTITIONED));

        listenEverywhere(ListenerOptions.defaults(), (number, job) -> ran.add(number));

        awaitCount(JobStatus.DONE, 601);
        assertThat(ran).containsExactlyInAnyOrderElementsOf(numbers(601));
    }

    @Test
    void aPartitionKeepsToItsConcurrencyOnAllNodesAndHoldsUpNoOther() {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        listenEverywhere(ListenerOptions.defaults().withPartitionConcurrency(2), (number, job) -> {
            if (job.partition().equals(Optional.of("busy"))) {
                most.accumulateAndGet(running.incrementAndGet(), Math::max);
                gate.pass();
                Thread.sleep(2);
                running.decrementAndGet();
            }
        });
        jobs.enqueueAll(queue, numbers(30), in("busy"));
        gate.awaitArrivals(2);

        jobs.enqueueAll(queue, numbers(10), in("other"));
        jobs.enqueueAll(queue, numbers(10));
        awaitCount(JobStatus.DONE, 20);
        gate.open();

        awaitCount(JobStatus.DONE, 50);
        assertThat(most).hasValue(2);
    }

    @Test
    void eachPartitionHasItsOwnRateAndLeavesNoRowBehind() {
        listenEverywhere(ListenerOptions.defaults().withPartitionRateLimit("20/s"), (number, job) -> {});

        List<List<Long>> ids = Stream.of("a", "b")
                .map(name -> jobs.enqueueAll(queue, numbers(15), in(name)))
                .toList();

        awaitCount(JobStatus.DONE, 30);
        for (List<Long> ofOne : ids) {
            List<Instant> claims = ofOne.stream()
                    .map(id -> app.job(id).claimedAt().orElseThrow())
                    .toList();
            // The burst is 3.
            assertThat(Duration.between(Collections.min(claims), Collections.max(claims)))
                    .isGreaterThan(Duration.ofMillis(12 * 50 - 100));
        }
        eventually(() -> {
            new Stores(app).database().inEngineTransaction(tx -> tx.retention().deletePartitionRates(Starts.BURST));
            assertThat(app.jdbc().queryForList("select 1 from rowcall_partition_rate where queue = ?", queue))
                    .isEmpty();
        });
    }

    @Test
    void manyPartitionsAtTheirRateHoldUpNoOther() {
        listen(ListenerOptions.defaults().withConcurrency(1).withPartitionRateLimit("1/h"), this::note);
        jobs.enqueueEach(queue, numbers(240), number -> in("p" + number % 120));
        awaitCount(JobStatus.DONE, 120);

        app.awaitJob(jobs.enqueue(queue, 0, in("z")), JobStatus.DONE);
        app.awaitJob(jobs.enqueue(queue, 0, in("a")), JobStatus.DONE);

        assertThat(count(JobStatus.READY)).isEqualTo(120);
    }

    @Test
    void keysGroupsRetriesAndSnoozesStayInTheirPartition() {
        Set<Integer> seen = ConcurrentHashMap.newKeySet();
        JobOptions options = in("a");
        assertThat(jobs.enqueue(queue, 7, options.withUniqueKey("key")))
                .isEqualTo(jobs.enqueue(queue, 8, in("b").withUniqueKey("key")));
        jobs.enqueueGroup(queue, List.of(1, 2, 3), options.withOrderKey("key").withFollowUp(queue, 4));

        listenEverywhere(ListenerOptions.defaults().withPartitionConcurrency(1), (number, job) -> {
            if (!seen.add(number)) {
                note(number, job);
            } else if (number % 2 == 0) {
                job.snooze(Duration.ofMillis(5));
            } else {
                throw new IllegalStateException("Planned");
            }
        });

        awaitCount(JobStatus.DONE, 5);
        assertThat(order).hasSize(5).contains("a7").containsSubsequence("a1", "a2", "a3", "a4");
    }

    @Test
    void aCallOfABatchListenerHasJobsOfOnePartition() {
        jobs.enqueueEach(queue, numbers(40), number -> in("p" + number % 2));
        Queue<List<Integer>> calls = new ConcurrentLinkedQueue<>();

        app.listeners()
                .registerBatch(
                        queue, Integer.class, 10, ListenerOptions.defaults(), (numbers, batch) -> calls.add(numbers));

        awaitCount(JobStatus.DONE, 40);
        assertThat(calls)
                .hasSize(4)
                .allSatisfy(call -> assertThat(call).allMatch(number -> number % 2 == call.get(0) % 2));
    }

    @Test
    void aLockedJobHoldsUpNoOtherOfItsPartitionAndStopsTakingRequests() {
        assumeTrue(product != Product.HSQLDB_LOCKS && product != Product.HSQLDB_MVCC, "HSQLDB waits for locks");
        JobOptions keyed = in("a").withUniqueKey("key", UniqueScope.UNSTARTED);
        long held = jobs.enqueue(queue, 0, keyed);
        long next = jobs.enqueue(queue, 1, in("a"));
        // With a partition that is held back, claims never come to the end of the due jobs.
        jobs.enqueueAll(queue, numbers(2), in("stuck"));

        app.transactions().executeWithoutResult(open -> {
            jobs.enqueue(queue, 0, keyed);
            listen(ListenerOptions.defaults().withPartitionConcurrency(1), (number, job) -> {
                if (job.partition().orElseThrow().equals("stuck")) {
                    gate.pass();
                }
            });
            elsewhere(() -> {
                        app.awaitJob(next, JobStatus.DONE);
                        eventually(() -> assertThat(
                                        app.jdbc().queryForList("select job_id from rowcall_passed_over", Long.class))
                                .contains(held));
                        return true;
                    })
                    .join();
        });

        app.awaitJob(held, JobStatus.DONE);
    }

    @Test
    void theSqlFunctionTakesAPartition() {
        assumeTrue(product == Product.POSTGRESQL, "Only PostgreSQL has the function");
        String call = "select rowcall_enqueue(?, %s, priority => 4, partition => ?)";

        for (String payload : List.of("'1'", "to_jsonb(1)", "to_json(1)")) {
            assertThat(app.job(app.jdbc().queryForObject(call.formatted(payload), Long.class, queue, "a")))
                    .extracting(JobInfo::priority, JobInfo::partition)
                    .containsExactly(4, Optional.of("a"));
        }

        assertThatThrownBy(() -> app.jdbc().queryForObject(call.formatted("'1'"), Long.class, queue, " "))
                .hasMessageContaining("a partition must have 1 to 200 characters");
        listen(this::note);
        eventually(() -> assertThat(order).containsExactly("a1", "a1", "a1"));
    }

    private static JobOptions in(String partition) {
        return PLAIN.withPartition(partition);
    }

    private void note(int number, JobContext job) {
        order.add(job.partition().orElse("") + number);
    }
}
