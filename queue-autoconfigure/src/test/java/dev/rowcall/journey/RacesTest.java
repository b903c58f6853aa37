package dev.rowcall.journey;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.rowcall.GroupInfo;
import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.JobHandler;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.UniqueScope;
import dev.rowcall.WorkflowHandler;
import dev.rowcall.harness.App;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Rows;
import dev.rowcall.task.Ticker;
import dev.rowcall.testsupport.Eventually;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.util.Assert;

/** What only real concurrency shows: nodes and callers that contend for one database's locks. Each test holds whoever wins. */
@ParameterizedClass
@MethodSource("dev.rowcall.harness.Product#forRaces")
class RacesTest extends LiveNodes {

    private static final ListenerOptions DEFAULTS = ListenerOptions.defaults();
    private static final AtomicInteger QUEUES = new AtomicInteger();

    private final String queue = "queue-" + QUEUES.incrementAndGet();
    private final Queue<Integer> ran = new ConcurrentLinkedQueue<>();

    @BeforeParameterizedClassInvocation
    static void start(Product product) {
        startNodes(product);
    }

    @ParameterizedTest
    @EnumSource
    void nodesShareTheRowsAndNoneRunsTwice(Rows rows) {
        int count = 500;
        Rows.deleteAll(app);
        AtomicIntegerArray runs = new AtomicIntegerArray(count);
        CountDownLatch everyNodeHasStarted = new CountDownLatch(3);
        for (App node : nodes) {
            AtomicBoolean started = new AtomicBoolean();
            rows.listen(node, (number, job) -> {
                if (!started.getAndSet(true)) {
                    everyNodeHasStarted.countDown();
                }
                everyNodeHasStarted.await();
                runs.incrementAndGet(number);
            });
        }

        rows.add(app, count);

        rows.awaitDone(database, count);
        assertThat(IntStream.range(0, count).map(runs::get)).containsOnly(1);
        assertThat(rows.total(database, "max(attempts)")).isOne();
        assertThat(rows.total(database, "count(distinct processed_by)")).isEqualTo(3);
        eventually(() -> assertThat(database.number("select count(*) from rowcall_lease"))
                .isZero());
    }

    @Test
    void noLimitOnConcurrencyIsExceeded() {
        Map<String, AtomicInteger> running = new ConcurrentHashMap<>();
        Map<String, Integer> most = new ConcurrentHashMap<>();
        listenEverywhere(DEFAULTS.withGlobalConcurrency(4).withPartitionConcurrency(2), (number, job) -> {
            List<String> limits = List.of("all", job.partition().orElseThrow());
            for (String limit : limits) {
                most.merge(
                        limit,
                        running.computeIfAbsent(limit, any -> new AtomicInteger())
                                .incrementAndGet(),
                        Math::max);
            }
            // The job's own work.
            Thread.sleep(2);
            limits.forEach(limit -> running.get(limit).decrementAndGet());
        });

        jobs.enqueueEach(queue, numbers(90), number -> PLAIN.withPartition("p" + number % 3));

        awaitCount(JobStatus.DONE, 90);
        assertThat(most.remove("all")).isLessThanOrEqualTo(4);
        assertThat(most.values()).allMatch(count -> count <= 2);
    }

    @Test
    void requestsThatNeverPauseNeitherDeadlockNorKeepTheJobFromRunning() {
        JobOptions options = PLAIN.withDebounce("key", Duration.ofMillis(200), Duration.ofMillis(300));
        listen((number, job) -> ran.add(number));
        long deadline = System.nanoTime() + Eventually.PATIENCE.toNanos();

        race(4, thread -> {
            while (ran.size() < 2 && System.nanoTime() < deadline) {
                app.transactions().execute(open -> jobs.enqueue(queue, thread, options));
            }
            return true;
        });

        assertThat(ran).hasSizeGreaterThan(1);
        jobs.enqueue(queue, 99, options);
        eventually(() -> assertThat(ran).contains(99));
    }

    @Test
    void manyGroupsThatEndOnSeveralNodesAtOnceGetOneFollowUpEach() {
        Queue<GroupInfo> followUps = new ConcurrentLinkedQueue<>();
        nodes.forEach(node -> node.listeners()
                .register(
                        queue + "-then",
                        String.class,
                        (text, job) -> followUps.add(job.finishedGroup().orElseThrow())));
        listenEverywhere(DEFAULTS.withConcurrency(2), (number, job) -> Thread.sleep(1));

        List<Long> groups = IntStream.range(0, 20)
                .mapToObj(size -> jobs.enqueueGroup(queue, numbers(size), PLAIN.withFollowUp(queue + "-then", "done")))
                .toList();

        groups.forEach(group ->
                app.awaitJob(jobs.findGroup(group).orElseThrow().followUpId().orElseThrow(), JobStatus.DONE));
        assertThat(followUps).extracting(GroupInfo::id).containsExactlyInAnyOrderElementsOf(groups);
        assertThat(followUps).allMatch(group -> group.done() == group.total());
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
        awaitCount(JobStatus.READY, 60);
        assertThat(noted(queue)).isEqualTo(numbers(6));
    }

    @Test
    void jobsOfOneKeyRunOneAtATimeInCommitOrderRetriesIncluded() {
        int keys = 5;
        Map<Integer, List<Long>> started = new ConcurrentHashMap<>();
        AtomicIntegerArray running = new AtomicIntegerArray(keys);
        listenEverywhere(DEFAULTS, (key, job) -> {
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
    void requestsThatAlwaysOverlapDoNotKeepAnUnstartedJobFromRunning() {
        assumeFalse(product.name().startsWith("HSQLDB"), "It cannot pass over a locked row");
        JobOptions unstarted = PLAIN.withUniqueKey("key", UniqueScope.UNSTARTED);
        AtomicInteger seen = new AtomicInteger();
        jobs.enqueue(queue, 0, unstarted);
        long deadline = System.nanoTime() + Eventually.PATIENCE.toNanos();

        race(6, thread -> {
            while (ran.size() < 4 && deadline - System.nanoTime() > 0) {
                app.transactions().executeWithoutResult(transaction -> {
                    app.jdbc().update("insert into ledger values (?, 0)", queue);
                    jobs.enqueue(queue, 0, unstarted);
                    if (thread == 0 && seen.compareAndSet(0, -1)) {
                        listen((number, job) -> {
                            seen.accumulateAndGet(noted(queue).size(), Math::max);
                            ran.add(number);
                        });
                    }
                    // The transaction's own work.
                    LockSupport.parkNanos(20_000_000);
                });
            }
            return thread;
        });

        assertThat(ran).as("runs while the requests went on").hasSizeGreaterThanOrEqualTo(4);
        eventually(() -> assertThat(seen)
                .as("a run follows the last commit")
                .hasValue(noted(queue).size()));
    }

    @Test
    void everyJobOfManyPartitionsRunsOnceOnThreeNodes() {
        List<String> odd = List.of("\tTab", "é", "É", "😀", "\uFFFD", "'; --", "x".repeat(200));
        jobs.enqueueEach(
                queue,
                numbers(600),
                number -> PLAIN.withPartition(number < 70 ? odd.get(number % 7) : "p" + number % 150));
        jobs.enqueue(queue, 600, PLAIN.withPriority(Integer.MAX_VALUE));

        listenEverywhere(DEFAULTS, (number, job) -> ran.add(number));

        awaitCount(JobStatus.DONE, 601);
        assertThat(ran).containsExactlyInAnyOrderElementsOf(numbers(601));
    }

    @Test
    void noSignalIsLostInARaceWithParking() {
        WorkflowHandler<Integer> workflow = (number, flow) -> {
            flow.step("ready", () -> ran.add(number));
            return flow.awaitSignal("go", String.class, Duration.ofDays(1)).orElseThrow();
        };
        nodes.forEach(node -> node.listeners().registerWorkflow(queue, Integer.class, DEFAULTS, workflow));
        List<Long> ids = jobs.enqueueAll(queue, numbers(40));

        race(4, thread -> {
            for (int number = thread; number < ids.size(); number += 4) {
                int awaited = number;
                Ticker.system().await(() -> ran.contains(awaited), Eventually.PATIENCE);
                jobs.signal(ids.get(number), "go", "went");
            }
            return true;
        });

        awaitCount(JobStatus.DONE, ids.size());
    }

    private void listenEverywhere(ListenerOptions options, JobHandler<Integer> handler) {
        nodes.forEach(node -> node.listeners().register(queue, Integer.class, options, handler));
    }

    private void listen(JobHandler<Integer> handler) {
        nodes.get(2).listeners().register(queue, Integer.class, handler);
    }

    private void awaitCount(JobStatus status, long count) {
        eventually(
                () -> assertThat(app.bean(JobAdmin.class).count(JobFilter.all().withQueue(queue)))
                        .containsEntry(status, count));
    }
}
