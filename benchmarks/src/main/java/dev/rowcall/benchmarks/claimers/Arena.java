package dev.rowcall.benchmarks.claimers;

import com.zaxxer.hikari.HikariDataSource;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.job.store.RowcallJob;
import dev.rowcall.store.Database;
import dev.rowcall.store.Platform;
import dev.rowcall.store.jdbc.Schema;
import dev.rowcall.store.postgresql.PostgresDialect;
import dev.rowcall.store.schema.PersistenceUnit;
import dev.rowcall.store.schema.SchemaInstaller;
import dev.rowcall.task.Ticker;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;

/** Competing claimers in this process, on a job table of their own. */
public final class Arena implements AutoCloseable {
    static final int WORKERS = 32;

    private static final String ENQUEUE =
            "insert into rowcall_job (queue, payload) select 'work', n::text from generate_series(%d, %d) n";

    private final HikariDataSource pool = new HikariDataSource();
    private final JdbcTemplate jdbc = new JdbcTemplate(pool, true);
    private final Duration lease;
    private final Platform platform;
    private final SessionFactory sessions;
    private final List<Competitor> competitors;
    private final LongAdder conflicts = new LongAdder();
    private final LongAdder finished = new LongAdder();
    private final LongAdder duplicates = new LongAdder();
    private final AtomicIntegerArray runs = new AtomicIntegerArray(1 << 20);
    private int enqueued;

    /** Empties the database's public schema. The claimers are not started yet. */
    public Arena(String url, Way way, int claimers, Duration lease) {
        this.lease = lease;
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(3 * claimers + 4);
        jdbc.execute("drop schema public cascade; create schema public");
        platform = Objects.requireNonNull(jdbc.execute((Connection connection) ->
                Platform.of(connection, new PostgresDialect(), new Schema("public", new PostgresDialect().syntax()))));
        sessions = PersistenceUnit.create(pool, platform, List.of(RowcallJob.class));
        new SchemaInstaller(new Database(pool, pool, platform, this::sessions, lease))
                .install(List.of(JobTable.SCHEMA), true, Duration.ZERO);
        competitors = IntStream.range(0, claimers)
                .mapToObj(number -> new Competitor(this, way, number, claimers))
                .toList();
    }

    public JdbcTemplate jdbc() {
        return jdbc;
    }

    public void enqueue(int count) {
        jdbc.execute(nextJobs(count));
    }

    /** Returns the transaction, which is still open. */
    public Connection enqueueUncommitted(int count) throws SQLException {
        Connection transaction = pool.getConnection();
        transaction.setAutoCommit(false);
        try (Statement statement = transaction.createStatement()) {
            statement.execute(nextJobs(count));
        }
        return transaction;
    }

    public void start() {
        competitors.forEach(Competitor::start);
    }

    /** Starts one claimer, which dies with its first claim in hand, and then the others. */
    public void startAndLoseOne() {
        Competitor victim = competitors.get(0);
        victim.dieAfterNextClaim();
        victim.start();
        Assert.state(Ticker.system().await(victim::isDead, Duration.ofSeconds(30)), "The claimer never claimed");
        start();
    }

    /** Returns how many jobs are not DONE, once that is none or has stayed the same for so long. */
    public long awaitStandstill(Duration patience) {
        long left = unfinished();
        while (left > 0) {
            long before = left;
            if (!Ticker.system().await(() -> unfinished() < before, patience)) {
                break;
            }
            left = unfinished();
        }
        return left;
    }

    /** How many different jobs have run. */
    public long finished() {
        return finished.sum();
    }

    public long duplicates() {
        return duplicates.sum();
    }

    public LongAdder conflicts() {
        return conflicts;
    }

    @Override
    public void close() {
        competitors.parallelStream().forEach(Competitor::stop);
        sessions.close();
        pool.close();
    }

    DataSource pool() {
        return pool;
    }

    Platform platform() {
        return platform;
    }

    SessionFactory sessions() {
        return sessions;
    }

    Duration lease() {
        return lease;
    }

    void ran(int job) {
        (runs.getAndIncrement(job) == 0 ? finished : duplicates).increment();
    }

    private long unfinished() {
        return Objects.requireNonNull(
                jdbc.queryForObject("select count(*) from rowcall_job where status <> 'DONE'", Long.class));
    }

    private String nextJobs(int count) {
        enqueued += count;
        return ENQUEUE.formatted(enqueued - count, enqueued - 1);
    }
}
