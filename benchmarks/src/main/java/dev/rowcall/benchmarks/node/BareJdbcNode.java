package dev.rowcall.benchmarks.node;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.json.JsonMapper;

/**
 * The limit: the fewest statements that do a workload on Rowcall's own table and indexes. It has no lease, no guard, no worker
 * threads and no metrics.
 */
public abstract class BareJdbcNode implements Contender {
    /** Each is chosen by the setting that is its name. */
    public enum Work {
        PLAIN(2, 1_000),
        TRANSACTIONAL(20, 500),
        ORDERED(2, 500),
        /** A job from each of 1,000 partitions. */
        PARTITIONED(2, 1),
        /** It claims one row, commits, completes it, and commits. */
        ONE_AT_A_TIME(1, 1);

        final int threads;
        final int rowsPerClaim;

        Work(int threads, int rowsPerClaim) {
            this.threads = threads;
            this.rowsPerClaim = rowsPerClaim;
        }
    }

    final JdbcTemplate jdbc;
    final TransactionTemplate transactions;
    final Work work;

    private final List<Thread> loops = new ArrayList<>();
    private volatile boolean running;

    BareJdbcNode(DataSource pool, List<String> settings) {
        jdbc = new JdbcTemplate(pool);
        transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
        work = Stream.of(Work.values())
                .filter(each -> settings.stream().anyMatch(each.name()::equalsIgnoreCase))
                .findFirst()
                .orElse(Work.PLAIN);
    }

    @Override
    public final void start() {
        running = true;
        Stream.generate(() -> new Thread(this::loop)).limit(work.threads).forEach(loops::add);
        loops.forEach(Thread::start);
    }

    @Override
    public final void stop() throws InterruptedException {
        running = false;
        for (Thread loop : loops) {
            loop.join();
        }
        loops.clear();
    }

    /** Commits a claim, and gives the handler its rows: the id, and the payload. */
    abstract void claim(RowCallbackHandler rows);

    abstract void complete(Collection<Long> ids);

    /** As the last statement of the transaction with its write. */
    abstract void completeInTransaction(long id);

    static String script(String database) throws IOException {
        return new ClassPathResource("dev/rowcall/schema/" + database + "/jobs/install.sql")
                .getContentAsString(StandardCharsets.UTF_8);
    }

    private void loop() {
        while (running) {
            Map<Long, Task> claimed = new TreeMap<>();
            claim(row -> claimed.put(row.getLong(1), JsonMapper.shared().readValue(row.getString(2), Task.class)));
            claimed.values().forEach(Tally::handle);
            if (claimed.isEmpty()) {
                LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
            } else if (work == Work.TRANSACTIONAL) {
                claimed.forEach((id, task) -> transactions.executeWithoutResult(transaction -> {
                    jdbc.update("insert into ledger values (?)", task.number());
                    completeInTransaction(id);
                }));
            } else {
                complete(claimed.keySet());
            }
        }
    }
}
