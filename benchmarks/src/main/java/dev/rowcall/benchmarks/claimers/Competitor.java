package dev.rowcall.benchmarks.claimers;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineSettings;
import dev.rowcall.engine.QueueDefinition;
import dev.rowcall.engine.QueueSettings;
import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.HintChannel;
import dev.rowcall.engine.port.LaneOrder;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.engine.port.Settlement;
import dev.rowcall.job.Features;
import dev.rowcall.job.JobContents;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.payload.Payloads;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.queue.DatabaseLeaseStore;
import dev.rowcall.store.queue.Gates;
import dev.rowcall.store.queue.TableStore;
import dev.rowcall.task.Backoff;
import dev.rowcall.task.ThreadScheduler;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Executors;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import tools.jackson.databind.json.JsonMapper;

/** A real engine whose claims go a given way. All else is Rowcall's. */
final class Competitor implements QueueStore {
    private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(2), 2, Duration.ofHours(1));

    private final TableStore store;
    private final Claiming claiming;
    private final DedicatedConnection connection;
    private final Engine engine;
    private volatile boolean doomed;
    private volatile boolean dead;

    Competitor(Arena arena, Way way, int number, int claimers) {
        Database database = new Database(
                mortal(arena.pool()), mortal(arena.pool()), arena.platform(), arena::sessions, Duration.ofSeconds(30));
        EngineSettings settings = new EngineSettings(
                "claimer-" + number,
                true,
                arena.lease(),
                Duration.ofMillis(200),
                Duration.ofSeconds(5),
                Executors.defaultThreadFactory());
        JobTable table = new JobTable(
                new JobContents(new Payloads(JsonMapper.shared()), Instant.EPOCH, new Features(List::of))::ofOneClaim,
                (tx, ended) -> {},
                queue -> false,
                arena.lease());
        store = new TableStore(database, table, settings, Gates.OPEN);
        claiming = way.at(new Seat(number, claimers, Arena.WORKERS, database, store, settings, arena.conflicts()));
        connection = new DedicatedConnection(database, arena.lease());
        engine = new Engine(
                settings,
                new ThreadScheduler(),
                new DatabaseLeaseStore(database, connection, List.of(table), arena.lease()),
                HintChannel.none("Polls"));
        QueueSettings queue =
                new QueueSettings(Arena.WORKERS / claimers, 1_000, 1, 15, 3, Duration.ofHours(1), BACKOFF, List.of());
        engine.register(new QueueDefinition("work", queue, this, false, batch -> {
            if (dead) {
                return Outcome.RELEASED;
            }
            arena.ran((Integer) batch.get(0).content().payload(Integer.class));
            return Outcome.DONE;
        }));
    }

    void start() {
        engine.start();
    }

    /** Has it lose its database for good as soon as it has claimed something, and run none of that. */
    void dieAfterNextClaim() {
        doomed = true;
    }

    boolean isDead() {
        return dead;
    }

    void stop() {
        doomed = false;
        dead = false;
        engine.stop();
    }

    @Override
    public Claim claim(ClaimRequest request) {
        Claim claim = claiming.claim(request);
        if (doomed && !claim.rows().isEmpty()) {
            dead = true;
            connection.close();
        }
        return claim;
    }

    @Override
    public int[] settle(List<Settlement> settlements) {
        int[] applied = store.settle(settlements);
        settlements.stream()
                .filter(each -> each.outcome() instanceof Outcome.Released)
                .forEach(each -> claiming.released(each.ids()));
        return applied;
    }

    @Override
    public LaneOrder laneOrder() {
        return store.laneOrder();
    }

    @Override
    public List<Hint> poll(Collection<String> queues) {
        return store.poll(queues);
    }

    @Override
    public boolean markStarted(long leaseId, long id) {
        return store.markStarted(leaseId, id);
    }

    @Override
    public boolean isRefusal(RuntimeException error) {
        return store.isRefusal(error);
    }

    @Override
    public boolean completeInTransaction(Settlement completion, boolean mayCommit) {
        return store.completeInTransaction(completion, mayCommit);
    }

    private DataSource mortal(DataSource pool) {
        return new DelegatingDataSource(pool) {
            @Override
            public Connection getConnection() throws SQLException {
                if (dead) {
                    throw new SQLException("This claimer has died", "08006");
                }
                return super.getConnection();
            }
        };
    }
}
