package dev.rowcall.benchmarks.node;

import dev.dbos.transact.DBOS;
import dev.dbos.transact.StartWorkflowOptions;
import dev.dbos.transact.config.DBOSConfig;
import dev.dbos.transact.workflow.QueueOptions;
import dev.dbos.transact.workflow.Workflow;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** DBOS Transact with a queue of three-step workflows. One instance enqueues, and another works. */
public final class DbosNode implements Contender {

    private static final String QUEUE = "work";

    /** It takes work only when it polls, so it needs more workflows in hand than the others have threads. */
    private static final int IN_HAND = Integer.getInteger("dbos.concurrency", 1_000);

    /** What DBOS makes a proxy of. */
    public interface Orders {
        int run(Task task);
    }

    /** The workflow. */
    public record ThreeSteps(DBOS dbos) implements Orders {

        @Override
        @Workflow
        public int run(Task task) {
            int first = dbos.runStep(() -> task.number(), "first");
            int second = dbos.runStep(() -> first + 1, "second");
            return dbos.runStep(
                    () -> {
                        Tally.handle(task);
                        return second + 1;
                    },
                    "third");
        }
    }

    private record Instance(DBOS dbos, Orders orders) {}

    private final DataSource pool;
    private @Nullable Instance worker;

    DbosNode(DataSource pool) {
        this.pool = pool;
    }

    @Override
    public void start() {
        worker = launch(QUEUE);
    }

    @Override
    public void stop() {
        Objects.requireNonNull(worker).dbos().shutdown();
    }

    @Override
    public void enqueue(List<Task> tasks) throws Exception {
        Instance producer = launch("none");
        RowcallNode.inParallel(
                tasks,
                16,
                task -> producer.dbos()
                        .startWorkflow(() -> producer.orders().run(task), new StartWorkflowOptions().withQueue(QUEUE)));
        producer.dbos().shutdown();
    }

    private Instance launch(String listensTo) {
        DBOS dbos =
                new DBOS(DBOSConfig.defaults("benchmark").withDataSource(pool).withListenQueue(listensTo));
        Orders orders = dbos.registerProxy(Orders.class, new ThreeSteps(dbos));
        dbos.launch();
        dbos.registerQueue(QUEUE, QueueOptions.setWorkerConcurrency(IN_HAND).andPollingInterval(Duration.ofMillis(10)));
        return new Instance(dbos, orders);
    }
}
