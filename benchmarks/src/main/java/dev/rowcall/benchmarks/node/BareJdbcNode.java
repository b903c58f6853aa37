package dev.rowcall.benchmarks.node;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionOperations;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.json.JsonMapper;

/**
 * The limit: the fewest statements that do a workload on Rowcall's own table and indexes. Two threads each claim 1,000 rows in one statement
 * and settle them in another. It has no lease, no guard, no worker threads and no metrics.
 */
public final class BareJdbcNode implements Contender {
    /** A setting that makes it one thread, which claims one row, commits, completes it, and commits. */
    public static final String ONE_AT_A_TIME = "one-at-a-time";

    /** A setting for jobs with order keys. */
    public static final String ORDERED = "ordered";

    /** A setting for jobs in 1,000 partitions. */
    public static final String PARTITIONED = "partitioned";

    private static final String CLAIM = """
            update rowcall_job set status = 'PROCESSING', status_date = now(), attempts = attempts + 1 where id = any(array(%s)) returning id, payload""";
    private static final String DUE = """
            select id from rowcall_job where queue = 'work' and partition_key %s and priority = 0 and status = 'READY' and run_at <= now()
            order by partition_key, run_at, id limit %d for no key update skip locked""";
    private static final String COMPLETE =
            "update rowcall_job set status = 'DONE', status_date = now(), turn = null where id = ";
    private static final String PASS_ON = """
            with done as (update rowcall_job set status = 'DONE', status_date = now(), turn = null where id = any(?) returning order_key, id)
            update rowcall_job set status = 'READY', status_date = now(), wait_reason = null where id = any(array(
                select (select n.id from rowcall_job n where n.order_key = done.order_key and n.queue = 'work' and n.turn > done.id order by n.turn limit 1) from done))""";

    private final JdbcTemplate jdbc;
    private final TransactionTemplate transactions;
    private final JsonMapper json = JsonMapper.shared();
    private final List<Thread> loops = new ArrayList<>();
    private final List<String> settings;
    private volatile boolean running;

    BareJdbcNode(DataSource pool, List<String> settings) throws IOException {
        this.settings = settings;
        jdbc = new JdbcTemplate(pool);
        transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
        jdbc.execute(new ClassPathResource("dev/rowcall/schema/postgresql/jobs/install.sql")
                .getContentAsString(StandardCharsets.UTF_8));
    }

    @Override
    public void start() {
        running = true;
        Stream.generate(() -> new Thread(this::loop))
                .limit(settings.contains(ONE_AT_A_TIME) ? 1 : settings.contains(RowcallNode.TRANSACTIONAL) ? 20 : 2)
                .forEach(loops::add);
        loops.forEach(Thread::start);
    }

    @Override
    public void stop() throws InterruptedException {
        running = false;
        for (Thread loop : loops) {
            loop.join();
        }
        loops.clear();
    }

    @Override
    public void enqueue(List<Task> tasks) {
        jdbc.update("insert into rowcall_job (queue, payload) select 'work', unnest(?::text[])", payloads(tasks));
    }

    /** A job's turn is its id. */
    @Override
    public void other(String command, List<Task> tasks, int count) {
        jdbc.update(
                command.equals(ORDERED)
                        ? """
                  insert into rowcall_job (id, turn, queue, payload, order_key, status) overriding system value
                  select %2$d + n, %2$d + n, 'work', payload, 'key-' || n %% %1$d, case when n <= %1$d then 'READY' else 'WAITING' end
                  from unnest(?::text[]) with ordinality given (payload, n)""".formatted(count, tasks.get(0).number())
                        : "insert into rowcall_job (queue, payload, partition_key) select 'work', payload, 'tenant-' || n %% %d from unnest(?::text[]) with ordinality given (payload, n)"
                                .formatted(count),
                payloads(tasks));
    }

    private Object payloads(List<Task> tasks) {
        return tasks.stream().map(json::writeValueAsString).toArray(String[]::new);
    }

    private void loop() {
        boolean alone = settings.contains(ONE_AT_A_TIME);
        String claim = CLAIM.formatted(
                settings.contains(PARTITIONED)
                        ? "select id from generate_series(0, 999) p, lateral (%s) first"
                                .formatted(DUE.formatted("= 'tenant-' || p", 1))
                        : DUE.formatted(
                                "is null",
                                alone
                                        ? 1
                                        : settings.contains(ORDERED) || settings.contains(RowcallNode.TRANSACTIONAL)
                                                ? 500
                                                : 1_000));
        TransactionOperations around = alone ? transactions : TransactionOperations.withoutTransaction();
        while (running) {
            Map<Long, Task> claimed = new HashMap<>();
            around.executeWithoutResult(transaction ->
                    jdbc.query(connection -> connection.prepareStatement(claim), (RowCallbackHandler)
                            row -> claimed.put(row.getLong(1), json.readValue(row.getString(2), Task.class))));
            claimed.values().forEach(Tally::handle);
            if (claimed.isEmpty()) {
                LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
            } else if (settings.contains(RowcallNode.TRANSACTIONAL)) {
                claimed.forEach(this::completeWithItsWrite);
            } else {
                around.executeWithoutResult(transaction -> jdbc.update(
                        settings.contains(ORDERED) ? PASS_ON : COMPLETE + "any(?)", (Object) claimed.keySet().stream()
                                .mapToLong(Long::longValue)
                                .toArray()));
            }
        }
    }

    private void completeWithItsWrite(long id, Task task) {
        transactions.executeWithoutResult(transaction -> {
            jdbc.update("insert into ledger values (?)", task.number());
            jdbc.update(COMPLETE + "?;commit", id);
        });
    }
}
