package dev.rowcall.benchmarks.node;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionOperations;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.json.JsonMapper;

/**
 * The limit: two threads that each claim 1,000 rows in one statement and settle them in another, on Rowcall's own table
 * and indexes. It has no lease, no guard, no worker threads and no metrics.
 */
public final class BareJdbcNode implements Contender {

    /** A setting that makes it one thread, which claims one row, commits, completes it, and commits. */
    public static final String ONE_AT_A_TIME = "one-at-a-time";

    private static final int LOOPS = 2;

    private static final String CLAIM = """
            update rowcall_job set status = 'PROCESSING', status_date = now(), attempts = attempts + 1
            where id = any(array(
                select id from rowcall_job where queue = 'work' and partition_key is null and priority = 0 and status = 'READY' and run_at <= now()
                order by partition_key, run_at, id limit %d for no key update skip locked))
            returning id, payload
            """;

    private static final String SETTLE =
            "update rowcall_job set status = 'DONE', status_date = now() where id = any(?)";

    private final JdbcTemplate jdbc;
    private final JsonMapper json = JsonMapper.shared();
    private final List<Thread> loops = new ArrayList<>();
    private final boolean oneAtATime;
    private volatile boolean running;

    BareJdbcNode(DataSource pool, boolean oneAtATime) throws IOException {
        this.oneAtATime = oneAtATime;
        jdbc = new JdbcTemplate(pool);
        jdbc.execute(new ClassPathResource("dev/rowcall/schema/postgresql/jobs/install.sql")
                .getContentAsString(StandardCharsets.UTF_8));
    }

    @Override
    public void start() {
        running = true;
        Stream.generate(() -> new Thread(this::loop))
                .limit(oneAtATime ? 1 : LOOPS)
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
        jdbc.update("insert into rowcall_job (queue, payload) select 'work', unnest(?::text[])", (Object)
                tasks.stream().map(json::writeValueAsString).toArray(String[]::new));
    }

    private void loop() {
        String claim = CLAIM.formatted(oneAtATime ? 1 : 1_000);
        TransactionOperations transactions = oneAtATime
                ? new TransactionTemplate(new JdbcTransactionManager(Objects.requireNonNull(jdbc.getDataSource())))
                : TransactionOperations.withoutTransaction();
        while (running) {
            List<Long> ids = transactions.execute(transaction ->
                    jdbc.query(connection -> connection.prepareStatement(claim), (row, index) -> {
                        Tally.handle(json.readValue(row.getString(2), Task.class));
                        return row.getLong(1);
                    }));
            if (ids.isEmpty()) {
                LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
            } else {
                transactions.execute(transaction -> jdbc.update(
                        SETTLE, (Object) ids.stream().mapToLong(Long::longValue).toArray()));
            }
        }
    }
}
