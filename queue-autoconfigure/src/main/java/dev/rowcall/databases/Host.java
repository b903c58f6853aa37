package dev.rowcall.databases;

import dev.rowcall.job.Upkeep;
import dev.rowcall.store.Location;
import dev.rowcall.store.Server;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.TaskGroups;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One DataSource, and the databases that are registered with it. It looks for their work in turns. */
final class Host {

    /** Each look is two statements on PostgreSQL, and each turn at the upkeep about thirty. */
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(33);

    private static final Duration BETWEEN_TURNS = Duration.ofSeconds(2);
    private static final Duration BETWEEN_TURNS_OF_ONE = Duration.ofSeconds(30);

    /** Its other databases get the same answer for so long, and so do not each wait for it. */
    private static final long FAILURE_HOLDS = Duration.ofSeconds(1).toNanos();

    private static final String NO_SCHEMA = "";

    final DataSource pool;
    final Function<String, Scheduler> groups;
    private final Scheduler scheduler;
    private final Opener opener;
    private final Map<String, Tenant> bySchema = new ConcurrentHashMap<>();
    private final Rota looks;
    private final Rota turns;
    private volatile @Nullable Server server;
    private @Nullable RuntimeException failure;
    private long failedAt;
    private @Nullable CompletableFuture<Server> attempt;

    /** The server is that of the main database if this is its DataSource, and else null. */
    Host(DataSource pool, @Nullable Server server, TaskGroups tasks, Opener opener, Duration pollInterval) {
        this.pool = pool;
        this.server = server;
        this.groups = tasks.newServer();
        this.scheduler = tasks.root();
        this.opener = opener;
        this.looks = new Rota(
                "looks",
                bySchema.values(),
                BETWEEN_LOOKS,
                pollInterval,
                jobs -> jobs.engine().hasMissedHints(),
                tenant -> tenant.look(horizon()));
        this.turns = new Rota(
                "turns",
                bySchema.values(),
                BETWEEN_TURNS,
                BETWEEN_TURNS_OF_ONE,
                jobs -> false,
                tenant -> tenant.ifWorking().ifPresent(jobs -> jobs.upkeep().takeTurn()));
    }

    void add(Tenant tenant) {
        Tenant other = bySchema.putIfAbsent(Objects.toString(tenant.schema, NO_SCHEMA), tenant);
        if (other != null) {
            throw new IllegalArgumentException(
                    "The database '%s' would be the same as '%s'".formatted(tenant.name, other.name));
        }
    }

    void remove(Tenant tenant) {
        bySchema.values().remove(tenant);
    }

    boolean isEmpty() {
        return bySchema.isEmpty();
    }

    /** None until it has connected. */
    Stream<Tenant> at(Location location) {
        return server().map(known -> known.root().platform()).stream()
                .filter(platform -> location.urls().contains(platform.url()))
                .flatMap(platform -> platform.home().equals(location.schema())
                        ? Stream.of(location.schema(), NO_SCHEMA)
                        : Stream.of(location.schema()).filter(schema -> !schema.equals(NO_SCHEMA)))
                .distinct()
                .map(bySchema::get)
                .filter(Objects::nonNull);
    }

    Optional<Server> server() {
        return Optional.ofNullable(server);
    }

    synchronized Server connect() {
        Server known = server;
        if (known != null) {
            return known;
        }
        if (failure != null && System.nanoTime() - failedAt < FAILURE_HOLDS) {
            throw failure;
        }
        try {
            Server connected = opener.connect(pool, scheduler);
            server = connected;
            return connected;
        } catch (RuntimeException error) {
            failure = error;
            failedAt = System.nanoTime();
            throw error;
        }
    }

    /** Callers share one attempt. */
    CompletableFuture<Server> connectSoon(Executor threads) {
        synchronized (bySchema) {
            if (attempt == null || attempt.isDone()) {
                attempt = CompletableFuture.supplyAsync(this::connect, threads);
            }
            return attempt;
        }
    }

    void startLooking() {
        scheduler.start(looks.task());
        scheduler.start(turns.task());
    }

    void lookSoon() {
        looks.task().wake();
    }

    void stopLooking() {
        Stream.of(looks, turns).forEach(rota -> rota.task().stop(Duration.ofMillis(200)));
    }

    /** What comes due before a database's next look is left to a task of its own, which keeps the time. */
    private Duration horizon() {
        return Upkeep.HORIZON.plus(BETWEEN_LOOKS.multipliedBy(2L * bySchema.size()));
    }
}
