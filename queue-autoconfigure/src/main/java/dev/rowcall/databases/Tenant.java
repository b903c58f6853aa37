package dev.rowcall.databases;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.port.DatabaseRef;
import dev.rowcall.job.Jobs;
import dev.rowcall.listener.DatabaseListeners;
import dev.rowcall.store.jdbc.StartUpException;
import dev.rowcall.task.Errors;
import dev.rowcall.task.Problem;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Task;
import dev.rowcall.task.TaskKind;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessResourceFailureException;

/** One registered database, from its opening in the background to its last job. */
final class Tenant {

    private static final Logger log = LoggerFactory.getLogger(Tenant.class);
    private static final double WHILE_ACTIVE = 10;
    private static final double WHILE_FAILING = 0.2;

    final String name;
    final Host host;
    final @Nullable String schema;

    private final Scheduler scheduler;
    private final Function<Tenant, Jobs> opener;
    private final Task setUp = new Task("set-up", this::setUp)
            .optional()
            .ofKind(TaskKind.SLOW)
            .withBackoff(Duration.ofMillis(500), Duration.ofSeconds(10));
    private final Lock opening = new ReentrantLock();
    private final Object asking = new Object();
    private @Nullable CompletableFuture<Jobs> asked;
    private @Nullable Jobs opened;
    private volatile @Nullable Jobs ready;
    private volatile @Nullable String whyNotReady;
    private volatile @Nullable String whyUnseen;
    private volatile boolean wanted;
    private volatile boolean working;
    private boolean underTest;

    Tenant(String name, Host host, @Nullable String schema, Function<Tenant, Jobs> opener) {
        this.name = name;
        this.host = host;
        this.schema = schema;
        this.opener = opener;
        this.scheduler = host.groups.apply(ref().label());
    }

    DatabaseRef ref() {
        return new DatabaseRef(name, host.pool, false);
    }

    Scheduler scheduler() {
        return scheduler;
    }

    Optional<Jobs> ifReady() {
        return Optional.ofNullable(ready);
    }

    Optional<Jobs> ifWorking() {
        return working ? ifReady() : Optional.empty();
    }

    /** Opens it now if need be, on a thread that has none of the caller's transactions or routing. */
    Jobs await(Executor threads, Duration patience) {
        Jobs jobs = ready;
        if (jobs != null) {
            return jobs;
        }

        try {
            return openSoon(threads).get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw unusable(stopped);
        } catch (ExecutionException | TimeoutException error) {
            throw unusable(error);
        }
    }

    synchronized void start(boolean inATest) {
        underTest = inATest;
        wanted = true;
        scheduler.start(setUp);
    }

    /** It has listeners to take up. */
    void catchUpSoon() {
        setUp.wake();
    }

    /** Claims no more. Returns whether it still has jobs in hand. */
    boolean drain() {
        wanted = false;
        Optional<Engine> engine = ifWorking().map(Jobs::engine);
        engine.ifPresent(Engine::drain);
        return engine.filter(busy -> !busy.isIdle()).isPresent();
    }

    synchronized void stop(Duration grace) {
        wanted = false;
        setUp.stop(Duration.ZERO);
        ifWorking().ifPresent(jobs -> {
            jobs.engine().stop(grace);
            jobs.upkeep().stop();
        });
        working = false;
    }

    void look(Duration horizon) {
        try {
            ifWorking().ifPresent(jobs -> jobs.upkeep().look(horizon));
            whyUnseen = null;
        } catch (RuntimeException error) {
            if (whyUnseen == null && wanted) {
                log.warn(
                        "Rowcall cannot look for work in the database {}, and keeps trying: {}",
                        name,
                        Errors.summary(error));
            }
            whyUnseen = "it cannot be searched for work: " + Errors.summary(error);
        }
    }

    /** How much its wait for a turn counts. */
    double urgency() {
        return whyUnseen != null
                ? WHILE_FAILING
                : ifReady().filter(jobs -> jobs.engine().isActive()).isPresent() ? WHILE_ACTIVE : 1;
    }

    List<String> problems() {
        Optional<String> unreachable = host.server()
                .flatMap(server -> server.connection().whyUnreachable())
                .map("it cannot be reached: "::concat);
        return Stream.concat(
                        Optional.ofNullable(whyNotReady)
                                .or(() -> unreachable)
                                .or(() -> Optional.ofNullable(whyUnseen))
                                .stream(),
                        ifWorking().stream()
                                .flatMap(jobs -> jobs.engine().problems().stream())
                                .map(Problem::description))
                .toList();
    }

    /** Callers share one attempt. */
    private CompletableFuture<Jobs> openSoon(Executor threads) {
        synchronized (asking) {
            if (asked == null || asked.isDone()) {
                asked = CompletableFuture.supplyAsync(this::prepare, threads);
            }
            return asked;
        }
    }

    private Duration setUp() {
        work(prepare());
        return Task.UNTIL_WOKEN;
    }

    private Jobs prepare() {
        opening.lock();
        try {
            Jobs jobs = opened == null ? opener.apply(this) : opened;
            opened = jobs;
            jobs.features().one(DatabaseListeners.class).catchUp();
            ready = jobs;
            whyNotReady = null;
            if (wanted && !working) {
                setUp.wake();
            }
            return jobs;
        } catch (RuntimeException error) {
            whyNotReady = "it cannot be opened: "
                    + (error instanceof StartUpException ? error.getMessage() : Errors.summary(error));
            throw error;
        } finally {
            opening.unlock();
        }
    }

    /** The first look is at the flag, since a stop holds the lock while it waits for this task. */
    private void work(Jobs jobs) {
        if (wanted && !working) {
            synchronized (this) {
                if (wanted && !working) {
                    jobs.upkeep().start(underTest);
                    jobs.engine().start();
                    working = true;
                }
            }
        }
        host.lookSoon();
    }

    private RuntimeException unusable(Exception error) {
        return new DataAccessResourceFailureException(
                "Rowcall cannot use the database '%s' now, because %s"
                        .formatted(name, Objects.toString(whyNotReady, "it is still being opened")),
                Objects.requireNonNullElse(error.getCause(), error));
    }
}
