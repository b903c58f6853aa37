package dev.rowcall.flow;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.NonRetryableException;
import dev.rowcall.UniqueScope;
import dev.rowcall.harness.App;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class KeysTest extends FlowTest {

    private static final JobOptions UNIQUE = PLAIN.withUniqueKey("key");
    private static final JobOptions UNSTARTED = PLAIN.withUniqueKey("key", UniqueScope.UNSTARTED);
    private static final JobOptions ORDERED = PLAIN.withOrderKey("key");

    @Test
    void aUniqueKeyIsHeldUntilItsJobHasEnded() {
        listen((number, job) -> gate.pass());
        long first = jobs.enqueue(queue, 1, UNIQUE);
        gate.awaitArrivals(1);

        assertThat(jobs.enqueue(queue, 2, UNIQUE)).isEqualTo(first);
        assertThat(jobs.enqueue(queue + "-other", 2, UNIQUE)).isNotEqualTo(first);
        gate.open();

        assertThat(app.awaitJob(first, JobStatus.DONE).uniqueKey()).contains("key");
        assertThat(jobs.enqueue(queue, 3, UNIQUE)).isNotEqualTo(first);
    }

    @Test
    void racingBulkEnqueuesInAnyOrderAgreeAndKeepTheirTransactions() {
        List<Map<Integer, Long>> seen = race(6, thread -> {
            List<Integer> shuffled = new ArrayList<>(numbers(60));
            shuffled.addAll(numbers(10));
            Collections.shuffle(shuffled, new Random(thread));
            App node = nodes.get(thread % 3);
            List<Long> ids = node.transactions().execute(transaction -> {
                List<Long> each = node.jobs().enqueueEach(queue, shuffled, number -> PLAIN.withUniqueKey("k" + number));
                node.jdbc().update("insert into ledger values (?, ?)", queue, thread);
                return each;
            });
            return IntStream.range(0, ids.size())
                    .boxed()
                    .collect(Collectors.toMap(shuffled::get, ids::get, (one, other) -> one.equals(other) ? one : -1));
        });

        assertThat(Set.copyOf(seen)).hasSize(1);
        seen.get(0).forEach((number, id) -> assertThat(app.job(id).payload()).isEqualTo(number.toString()));
        assertThat(count(JobStatus.READY)).isEqualTo(60);
        assertThat(written()).isEqualTo(numbers(6));
    }

    @Test
    void aRequestDuringARunGetsOneMoreRunAfterIt() {
        listen((number, job) -> {
            ran.add(number);
            gate.pass();
        });
        long first = jobs.enqueue(queue, 1, UNSTARTED.withOrderKey("key"));
        gate.awaitArrivals(1);

        long second = jobs.enqueue(queue, 2, UNSTARTED.withOrderKey("key"));
        assertThat(jobs.enqueue(queue, 3, UNSTARTED.withOrderKey("key")))
                .isEqualTo(second)
                .isNotEqualTo(first);
        assertThat(app.job(second).status()).isEqualTo(JobStatus.WAITING);
        gate.open();

        app.awaitJob(second, JobStatus.DONE);
        assertThat(ran).containsExactly(1, 2);
    }

    @Test
    void anUnstartedJobThatStandsForARequestWaitsForItsCommit() {
        long id = jobs.enqueue(queue, 1, UNSTARTED);

        app.transactions().executeWithoutResult(transaction -> {
            assertThat(jobs.enqueue(queue, 2, UNSTARTED)).isEqualTo(id);
            listen((number, job) -> ran.add(number));
            throughout(Duration.ofMillis(400), () -> assertThat(ran).isEmpty());
        });

        app.awaitJob(id, JobStatus.DONE);
    }

    @Test
    void aFailedJobIsNotRetriedWhileAnotherHoldsItsKey() {
        listen((number, job) -> {
            throw new NonRetryableException("Planned");
        });
        long failed =
                app.awaitJob(jobs.enqueue(queue, 1, UNIQUE), JobStatus.FAILED).id();
        jobs.pause(queue);
        long holder = jobs.enqueue(queue, 2, UNIQUE);

        app.transactions().executeWithoutResult(transaction -> {
            assertThat(jobs.retry(failed)).isFalse();
            assertThat(jobs.cancel(holder)).isTrue();
            assertThat(jobs.retry(failed)).isTrue();
        });

        assertThat(jobs.enqueue(queue, 3, UNIQUE)).isEqualTo(failed);
    }

    @Test
    void jobsOfOneKeyRunOneAtATimeInCommitOrderRetriesIncluded() {
        int keys = 5;
        Map<Integer, List<Long>> started = new ConcurrentHashMap<>();
        AtomicIntegerArray running = new AtomicIntegerArray(keys);
        listenEverywhere(ListenerOptions.defaults(), (key, job) -> {
            ran.add(running.incrementAndGet(key));
            started.computeIfAbsent(key, same -> new CopyOnWriteArrayList<>()).add(job.id());
            running.decrementAndGet(key);
            Assert.state(job.id() % 7 > 0 || job.attempt() > 1, "A planned failure");
        });
        Map<Integer, List<Long>> committed = new ConcurrentHashMap<>();

        race(4, thread -> {
            App node = nodes.get(thread % 3);
            List<Integer> shuffled = new ArrayList<>(numbers(keys));
            for (int round = 0; round < 6; round++) {
                Collections.shuffle(shuffled, new Random(thread * 100L + round));
                node.transactions().executeWithoutResult(transaction -> {
                    List<Long> ids = node.jobs().enqueueEach(queue, shuffled, key -> PLAIN.withOrderKey("k" + key));
                    // The keys are locked until the commit, so this is its order.
                    IntStream.range(0, keys)
                            .forEach(i -> committed
                                    .computeIfAbsent(shuffled.get(i), same -> new CopyOnWriteArrayList<>())
                                    .add(ids.get(i)));
                });
            }
            return thread;
        });

        awaitCount(JobStatus.DONE, 4 * 6 * keys);
        assertThat(ran).containsOnly(1);
        committed.forEach((key, ids) -> assertThat(started.get(key))
                .isEqualTo(ids.stream()
                        .flatMap(id -> Collections.nCopies(id % 7 > 0 ? 1 : 2, id).stream())
                        .toList()));
        eventually(() -> assertThat(database.number("select count(*) from rowcall_order_key where queue = ?", queue))
                .isZero());
    }

    @Test
    void otherKeysRunBesideABlockedOne() {
        listen((number, job) -> gate.pass());

        jobs.enqueueEach(queue, numbers(9), number -> PLAIN.withOrderKey("k" + number % 3));

        gate.awaitArrivals(3);
        assertThat(count(JobStatus.WAITING)).isEqualTo(6);
    }

    @Test
    void aJobThatCommitsAfterItsPredecessorHasEndedStillRuns() {
        assumeRowLocks();
        listen((number, job) -> gate.pass());
        long first = jobs.enqueue(queue, 1, ORDERED);
        gate.awaitArrivals(1);

        long second = app.transactions().execute(transaction -> {
            long id = jobs.enqueue(queue, 2, ORDERED);
            gate.open();
            nodes.get(1).awaitJob(first, JobStatus.DONE);
            throughout(Duration.ofMillis(200), () -> assertThat(gate.arrived()).isOne());
            return id;
        });

        app.awaitJob(second, JobStatus.DONE);
    }

    @Test
    void aFailedOrCancelledJobLetsItsSuccessorsGoAndARetryGoesLast() {
        AtomicBoolean mended = new AtomicBoolean();
        List<Long> ids = jobs.enqueueAll(queue, numbers(5), ORDERED);
        jobs.cancel(ids.get(0));
        listen(ListenerOptions.defaults().withMaxAttempts(1), (number, job) -> {
            ran.add(number);
            Assert.state(number != 1 || mended.get(), "A planned failure");
            gate.pass();
        });
        gate.awaitArrivals(1);

        mended.set(true);
        assertThat(jobs.retry(ids.get(1))).isTrue();
        assertThat(app.job(ids.get(1)).status()).isEqualTo(JobStatus.WAITING);
        gate.open();

        awaitCount(JobStatus.DONE, 4);
        assertThat(ran).containsExactly(1, 2, 3, 4, 1);
    }

    @Test
    void aSweepLetsSuccessorsGoAfterAnEndThatLeftNoNote() {
        List<Long> ids = jobs.enqueueAll(queue, numbers(2), ORDERED);
        long group = jobs.enqueueGroup(queue, List.of(2), PLAIN.withFollowUp(queue, 3));
        app.jdbc().update("update rowcall_job set status = 'DONE' where id = ? or group_id = ?", ids.get(0), group);

        listen((number, job) -> ran.add(number));

        eventually(() -> assertThat(ran).containsExactlyInAnyOrder(1, 3));
    }
}
