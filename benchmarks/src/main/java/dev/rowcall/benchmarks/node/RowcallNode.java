package dev.rowcall.benchmarks.node;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.QueueListener;
import dev.rowcall.Workflow;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.json.JsonMapper;

/** Rowcall as an application gets it: the starter, an annotated method, metrics on, and default settings. */
public final class RowcallNode extends SpringNode {

    /** A setting that makes the handler insert a row in the transaction that completes its job. */
    public static final String TRANSACTIONAL = "transactional";

    /** A setting that makes the handler take 100 jobs at a time. */
    public static final String BATCHES = "batches";

    /** A setting that does both. */
    public static final String TRANSACTIONAL_BATCHES = "transactional-batches";

    /** A setting that makes each job a workflow of three steps. */
    public static final String WORKFLOWS = "workflows";

    /** A setting that adds a queue of workflows which wait for a signal. */
    public static final String WAITS = "waits";

    private static final Map<String, Class<?>> LISTENERS = Map.of(
            BATCHES,
            Batches.class,
            TRANSACTIONAL,
            Ledger.class,
            TRANSACTIONAL_BATCHES,
            LedgerInBatches.class,
            WORKFLOWS,
            ThreeSteps.class,
            WAITS,
            Waits.class);

    private static final String QUEUE = "work";
    private static final String PLAIN_INSERT = "insert into rowcall_job (queue, payload) ";

    static class Listener {
        @QueueListener(QUEUE)
        void run(Task task) {
            Tally.handle(task);
        }
    }

    static class Batches {
        @QueueListener(value = QUEUE, jobsPerCall = "100")
        void run(List<Task> tasks) {
            tasks.forEach(Tally::handle);
        }
    }

    static class ThreeSteps {

        @QueueListener(QUEUE)
        int run(Task task, Workflow flow) {
            int first = flow.step("first", Integer.class, task::number);
            int second = flow.step("second", Integer.class, () -> first + 1);
            return flow.step("third", Integer.class, () -> {
                Tally.handle(task);
                return second + 1;
            });
        }
    }

    static class Waits extends Listener {

        @QueueListener(WAITS)
        void await(Task task, Workflow flow) {
            flow.awaitSignal("go", Boolean.class, Duration.ofDays(1));
            flow.step("next", () -> Tally.handle(task));
        }
    }

    static class Ledger {
        private final JdbcTemplate jdbc;

        Ledger(JdbcTemplate jdbc) {
            this.jdbc = jdbc;
        }

        @QueueListener(value = QUEUE, transactional = true)
        void run(Task task) {
            jdbc.update("insert into ledger values (?)", task.number());
            Tally.handle(task);
        }
    }

    record LedgerInBatches(JdbcTemplate jdbc) {
        @QueueListener(value = QUEUE, transactional = true, jobsPerCall = "100")
        void run(List<Task> tasks) {
            jdbc.batchUpdate(
                    "insert into ledger values (?)",
                    tasks.stream().map(task -> new Object[] {task.number()}).toList());
            tasks.forEach(Tally::handle);
        }
    }

    private final JobQueue jobs;
    private final JdbcTemplate jdbc;
    private final JsonMapper json;

    RowcallNode(String url, int threads, List<String> settings) {
        super(
                withRowcall(settings.stream()
                                .<Class<?>>map(LISTENERS::get)
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(Listener.class))
                        .properties(
                                "rowcall.queues.work.concurrency=" + threads,
                                "spring.threads.virtual.enabled=" + (threads > 100))
                        .properties(
                                Stream.of(TRANSACTIONAL, TRANSACTIONAL_BATCHES, WORKFLOWS)
                                                .anyMatch(settings::contains)
                                        ? Map.of("spring.datasource.hikari.maximum-pool-size", NodeMain.POOL)
                                        : Map.of())
                        .properties(NodeMain.poolSettings(url)),
                url,
                settings);
        jobs = context.getBean(JobQueue.class);
        jdbc = context.getBean(JdbcTemplate.class);
        json = context.getBean(JsonMapper.class);
        context.getBean(MeterRegistry.class)
                .get("rowcall.run")
                .tag("queue", QUEUE)
                .timer();
        context.stop();
    }

    @Override
    public void enqueue(List<Task> tasks) {
        jobs.enqueueAll(QUEUE, tasks);
    }

    @Override
    public void other(String command, List<Task> tasks, int argument) throws Exception {
        switch (command) {
            case "singles" -> inParallel(tasks, argument, task -> jobs.enqueue(QUEUE, task));
            case "plain-singles" ->
                inParallel(
                        tasks,
                        argument,
                        task -> jdbc.update(PLAIN_INSERT + "values (?, ?)", QUEUE, json.writeValueAsString(task)));
            case "returning-singles" ->
                inParallel(
                        tasks,
                        argument,
                        task -> jdbc.queryForObject(
                                PLAIN_INSERT + "values (?, ?) returning id",
                                Long.class,
                                QUEUE,
                                json.writeValueAsString(task)));
            case "plain-bulk" ->
                jdbc.update(
                        PLAIN_INSERT + "select ?, unnest(?::text[])",
                        QUEUE,
                        tasks.stream().map(json::writeValueAsString).toArray(String[]::new));
            case "ordered" -> enqueueOrdered(tasks, argument, Duration.ZERO);
            case "ranked" ->
                jobs.enqueueEach(QUEUE, tasks, task -> JobOptions.defaults().withPriority(task.number() % argument));
            case "blocked" -> enqueueOrdered(tasks, argument, Duration.ofDays(1));
            case "partitioned" -> jobs.enqueueEach(QUEUE, tasks, task -> inOneOf(argument, task));
            case "paused" -> enqueuePaused(tasks);
            case "delayed" ->
                jobs.enqueueEach(
                        QUEUE,
                        tasks,
                        task -> JobOptions.defaults()
                                .withPartition("later-" + task.number() % argument)
                                .withDelay(Duration.ofDays(1)));
            case "newcomers" ->
                ping(tasks, argument, task -> JobOptions.defaults().withPartition("new-" + task.number()));
            case "ping" -> ping(tasks, argument, task -> JobOptions.defaults());
            case "park" -> jobs.enqueueAll(WAITS, tasks);
            case "signal" -> signal(tasks, argument);
            case "late" -> commitLate(tasks, argument);
            case "newsletter" -> new Mailer(context).startNewsletter(tasks);
            case "plain-mail" -> inParallel(tasks, argument, new Mailer(context)::sendDirectly);
            default -> super.other(command, tasks, argument);
        }
    }

    private void enqueueOrdered(List<Task> tasks, int keys, Duration delayOfTheFirst) {
        int first = tasks.get(0).number();
        jobs.enqueueEach(
                QUEUE,
                tasks,
                task -> JobOptions.defaults()
                        .withOrderKey("key-" + task.number() % keys)
                        .withDelay(task.number() < first + keys ? delayOfTheFirst : Duration.ZERO));
    }

    /** Each in a partition of its own. */
    private void enqueuePaused(List<Task> tasks) {
        new TransactionTemplate(context.getBean(PlatformTransactionManager.class))
                .executeWithoutResult(transaction ->
                        tasks.forEach(task -> context.getBean(JobAdmin.class).pause(QUEUE, "paused-" + task.number())));
        jobs.enqueueEach(QUEUE, tasks, task -> JobOptions.defaults().withPartition("paused-" + task.number()));
    }

    private static JobOptions inOneOf(int partitions, Task task) {
        return partitions == 0
                ? JobOptions.defaults()
                : JobOptions.defaults().withPartition("tenant-" + task.number() % partitions);
    }

    private void ping(List<Task> tasks, int pause, Function<Task, JobOptions> options) throws InterruptedException {
        for (Task task : tasks) {
            Tally.note(task.number());
            jobs.enqueue(QUEUE, task, options.apply(task));
            Thread.sleep(pause);
        }
    }

    /** The tasks are the latest that were parked. */
    private void signal(List<Task> tasks, int pause) throws InterruptedException {
        List<Long> ids = jdbc.queryForList(
                "select id from rowcall_job where queue = ? and status = 'WAITING' order by id", Long.class, WAITS);
        for (int i = 0; i < tasks.size(); i++) {
            Tally.note(tasks.get(i).number());
            jobs.signal(ids.get(i), "go", true);
            Thread.sleep(pause);
        }
    }

    /** Of each pair, the first is enqueued first, and committed after the second has run. */
    private void commitLate(List<Task> tasks, int pause) throws InterruptedException {
        PlatformTransactionManager transactions = context.getBean(PlatformTransactionManager.class);
        for (int i = 0; i < tasks.size(); i += 2) {
            Task overtaking = tasks.get(i + 1);
            TransactionStatus slow = transactions.getTransaction(null);
            jobs.enqueue(QUEUE, tasks.get(i));
            CompletableFuture.runAsync(() -> jobs.enqueue(QUEUE, overtaking)).join();
            Thread.sleep(pause);
            Tally.note(tasks.get(i).number());
            transactions.commit(slow);
            Thread.sleep(pause);
        }
    }

    static void inParallel(List<Task> tasks, int threads, Consumer<Task> action) throws Exception {
        Queue<Task> left = new ConcurrentLinkedQueue<>(tasks);
        Callable<Boolean> worker = () -> {
            Stream.generate(left::poll).takeWhile(Objects::nonNull).forEach(action);
            return true;
        };
        ExecutorService executor = Executors.newFixedThreadPool(threads);
        try {
            for (Future<Boolean> each : executor.invokeAll(Collections.nCopies(threads, worker))) {
                each.get();
            }
        } finally {
            executor.shutdown();
        }
    }
}
