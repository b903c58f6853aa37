package dev.rowcall.chaos;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.Errors;
import dev.rowcall.harness.App;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionException;

/** Enqueues numbered jobs in transactions, rolls some of those back, and remembers what it was told. */
final class Producer {

    private static final int LARGEST_TRANSACTION = 200;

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
            int count = 1 + random.nextInt(LARGEST_TRANSACTION);
            transact(count, random.nextInt(8) == 0);
            LockSupport.parkNanos(time.toNanos() * count / jobs * 3 / 4);
        }
    }

    private void transact(int count, boolean rollBack) {
        int first = next;
        next += count;
        String queue = switch (transactions++ % 40) {
            case 5, 15, 25, 35 -> "ledger";
            case 9, 19, 29, 39 -> "grouped";
            case 12, 32 -> "ordered";
            case 7, 22, 37 -> "tenants";
            case 2 -> "rated-tenants";
            case 17 -> "limited";
            case 27 -> "rated";
            default -> "plain";
        };
        JobOptions options = JobOptions.defaults().withPriority(random.nextInt(2));
        List<ChaosNode.Task> tasks = IntStream.range(first, next)
                .mapToObj(number -> task(number, queue))
                .toList();
        rolledBack.set(first, next, rollBack);
        try {
            app.transactions().executeWithoutResult(transaction -> {
                app.jdbc().update("insert into produced values (?, ?, ?)", first, count, queue);
                switch (queue) {
                    case "grouped" -> app.jobs().enqueueGroup(queue, tasks, options.withFollowUp("follow-up", first));
                    case "ordered" ->
                        app.jobs()
                                .enqueueEach(
                                        queue,
                                        tasks,
                                        task -> options.withOrderKey("key-" + task.number() % ChaosNode.ORDER_KEYS));
                    case "tenants", "rated-tenants" ->
                        app.jobs()
                                .enqueueEach(
                                        queue,
                                        tasks,
                                        task -> options.withPartition("p" + task.number() % ChaosNode.PARTITIONS));
                    default -> app.jobs().enqueueAll(queue, tasks, options);
                }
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

    /** A few jobs outlast two leases. Those at the very start run before any fault, so nothing can excuse a repeat. */
    private ChaosNode.Task task(int number, String queue) {
        boolean outlastsLeases = number < 1_000 ? number % 250 == 0 : random.nextInt(20_000) == 0;
        int usual = Set.of("ledger", "ordered", "limited", "tenants").contains(queue) ? 10 : 0;
        int millis = outlastsLeases ? (int) Cluster.LEASE.toMillis() * 2 : usual;
        return new ChaosNode.Task(number, millis, random.nextInt(500) == 0);
    }
}
