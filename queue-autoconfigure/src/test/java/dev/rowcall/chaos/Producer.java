package dev.rowcall.chaos;

import dev.rowcall.JobOptions;
import dev.rowcall.harness.App;
import dev.rowcall.task.Errors;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionException;

/** Enqueues numbered jobs in transactions, rolls some of those back, and remembers what it was told. */
final class Producer {

    private static final int LARGEST_TRANSACTION = 200;

    /** Their jobs are slow, so a transaction has so many and no more. */
    private static final Map<String, Integer> FIXED_COUNTS = Map.of("fair", 50, "expiring", 50);

    /** The jobs whose commit was confirmed, and those that were rolled back. A fault leaves others in doubt. */
    final BitSet confirmed = new BitSet();

    final BitSet rolledBack = new BitSet();

    private final App app;
    private final Random random;
    private int next;
    private int committed;
    private int transactions;

    Producer(App app, long seed) {
        this.app = app;
        this.random = new Random(seed);
    }

    /** Commits so many more jobs, spread over about this time, and keeps trying through an outage. */
    void produce(int jobs, Duration time) {
        int target = committed + jobs;
        while (committed < target) {
            String queue = nextQueue();
            if (queue.equals("ledger")) {
                retryWhatHasFailed();
            }
            int count = FIXED_COUNTS.getOrDefault(queue, 1 + random.nextInt(LARGEST_TRANSACTION));
            transact(queue, count, random.nextInt(8) == 0);
            LockSupport.parkNanos(time.toNanos() * count / jobs * 3 / 4);
        }
    }

    /** As an operator would. Until then, such a job holds its order key. */
    void retryWhatHasFailed() {
        try {
            for (long id : app.jdbc()
                    .queryForList(
                            "select id from rowcall_job where status = 'FAILED' and queue = 'ordered'", Long.class)) {
                app.jdbc().update("insert into mended values (?)", id);
                app.jobs().retry(id);
            }
        } catch (DataAccessException outage) {
            System.out.println("The retries wait for the next round: " + Errors.summary(outage));
        }
    }

    private String nextQueue() {
        return switch (transactions++ % 40) {
            case 5, 15, 25, 35 -> "ledger";
            case 9, 19, 29, 39 -> "grouped";
            case 12, 32 -> "ordered";
            case 7, 22, 37 -> "tenants";
            case 2 -> "rated-tenants";
            case 17 -> "limited";
            case 27 -> "rated";
            case 4 -> "fair";
            case 14, 34 -> "debounced";
            case 24 -> "expiring";
            default -> "plain";
        };
    }

    private void transact(String queue, int count, boolean rollBack) {
        int first = next;
        next += count;
        JobOptions options = JobOptions.defaults().withPriority(random.nextInt(2));
        List<ChaosNode.Task> tasks = IntStream.range(first, next)
                .mapToObj(number -> task(number, queue))
                .toList();
        rolledBack.set(first, next, rollBack);
        try {
            app.transactions().executeWithoutResult(transaction -> {
                long began = System.currentTimeMillis();
                if (queue.equals("grouped")) {
                    app.jobs().enqueueGroup(queue, tasks, options.withFollowUp("follow-up", first));
                } else {
                    app.jobs().enqueueEach(queue, tasks, task -> optionsOf(task.number(), queue, options));
                }
                app.jdbc()
                        .update(
                                "insert into produced values (?, ?, ?, ?, ?)",
                                first,
                                count,
                                queue,
                                began,
                                System.currentTimeMillis());
                if (rollBack) {
                    transaction.setRollbackOnly();
                }
            });
            confirmed.set(first, next, !rollBack);
            committed += rollBack ? 0 : count;
        } catch (DataAccessException | TransactionException inDoubt) {
            System.out.println("Jobs from " + first + " are in doubt: " + Errors.summary(inDoubt));
        }
    }

    private JobOptions optionsOf(long number, String queue, JobOptions options) {
        return switch (queue) {
            case "ordered" -> options.withOrderKey("key-" + number % ChaosNode.ORDER_KEYS);
            case "tenants", "rated-tenants" -> options.withPartition("p" + number % ChaosNode.PARTITIONS);
            case "fair" -> options.withPartition(number == next - 1 ? "newcomer-" + number : "crowd");
            case "debounced" ->
                options.withDebounce(
                        "key-" + number % ChaosNode.DEBOUNCE_KEYS, ChaosNode.QUIET_TIME, Duration.ofHours(1));
            case "expiring" -> options.withExpiry(ChaosNode.EXPIRY);
            default -> options;
        };
    }

    /** A few jobs outlast two leases. Those at the very start run before any fault, so nothing can excuse a repeat. */
    private ChaosNode.Task task(int number, String queue) {
        boolean outlastsLeases = number < 1_000 ? number % 250 == 0 : random.nextInt(20_000) == 0;
        int usual = switch (queue) {
            case "ledger", "ordered", "limited", "tenants" -> 10;
            case "expiring" -> 200;
            case "debounced" -> 2_000;
            default -> 0;
        };
        int millis = outlastsLeases ? (int) Cluster.LEASE.toMillis() * 2 : usual;
        return new ChaosNode.Task(number, millis, random.nextInt(500) == 0);
    }
}
