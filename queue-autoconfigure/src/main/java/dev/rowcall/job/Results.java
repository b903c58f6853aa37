package dev.rowcall.job;

import dev.rowcall.JobResultException;
import dev.rowcall.JobStatus;
import dev.rowcall.job.store.ResultRepository;
import dev.rowcall.job.store.ResultRepository.State;
import dev.rowcall.store.Database;
import dev.rowcall.store.jdbc.Slices;
import dev.rowcall.task.Errors;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Task;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Gives out the results of jobs. One task looks for all that this node waits for, less often the longer they have waited. */
@SuppressWarnings("FutureReturnValueIgnored") // Those only tidy up, and the caller has the future with the outcome.
public final class Results {

    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(5);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(200);
    private static final int JOBS_PER_QUERY = 200;

    private record Waiter(long job, long since, CompletableFuture<Optional<String>> result) {}

    private final Database database;
    private final Values values;
    private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();
    private final Task task = new Task("results", this::runOnce);
    private volatile boolean stopped;

    public Results(Database database, Values values) {
        this.database = database;
        this.values = values;
    }

    /** For a job that has ended with no result, or has no state. */
    public static JobResultException noResult(long job, @Nullable State state) {
        if (state == null) {
            return new JobResultException(
                    job,
                    null,
                    "does not exist. Its enqueue may not be committed, or it has been deleted, as one with no result is at once with rowcall.retention=0");
        }
        String error = state.error() == null ? "" : ". " + Errors.withoutTrace(state.error());
        return new JobResultException(
                job,
                state.status(),
                "is " + state.status() + (state.status() == JobStatus.DONE ? ", but has no result" : error));
    }

    /** Does nothing if it has been started. */
    public synchronized void start(Scheduler scheduler) {
        stopped = false;
        if (!task.runWithin(Duration.ZERO)) {
            scheduler.start(task);
        }
    }

    /** Whoever still waits is told so. An empty answer would say that the job has not ended. */
    public void stop() {
        stopped = true;
        task.stop(Duration.ofMillis(500));
        waiters.forEach(Results::giveUp);
    }

    <T> Optional<T> await(long job, Type type, Duration timeout) {
        CompletableFuture<Optional<String>> result = watch(job, type, timeout);
        try {
            return result.get().map(json -> values.readResult(job, json, type));
        } catch (ExecutionException ended) {
            throw (RuntimeException) Objects.requireNonNull(ended.getCause()).fillInStackTrace();
        } catch (InterruptedException interrupted) {
            result.cancel(false);
            Thread.currentThread().interrupt();
            throw new CancellationException("The wait for job " + job + " was interrupted");
        }
    }

    <T> CompletableFuture<Optional<T>> awaitAsync(long job, Class<T> type, Duration timeout) {
        CompletableFuture<Optional<String>> result = watch(job, type, timeout);
        // On another thread in either case, since what the application adds must not hold up the task.
        CompletableFuture<Optional<T>> read =
                result.handleAsync((json, error) -> result.join().map(text -> values.readResult(job, text, type)));
        read.whenComplete((value, error) -> result.cancel(false));
        return read;
    }

    private CompletableFuture<Optional<String>> watch(long job, Type type, Duration timeout) {
        Assert.notNull(type, "The type of the result is null");
        Assert.isTrue(
                timeout != null && !timeout.isNegative(), () -> "The timeout must be zero or more, but is " + timeout);
        Waiter waiter = new Waiter(job, System.nanoTime(), new CompletableFuture<>());
        State seen = database.bounded(tx -> new ResultRepository(tx).of(List.of(job)))
                .get(job);
        // The caller's snapshot may be older than the job.
        tell(waiter, seen != null ? seen : states(List.of(job)).get(job));
        if (!waiter.result().isDone()) {
            waiters.add(waiter);
            waiter.result()
                    .completeOnTimeout(Optional.empty(), TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS)
                    .whenComplete((json, error) -> waiters.remove(waiter));
            task.runWithin(SHORTEST_PAUSE);
            if (stopped) {
                giveUp(waiter);
            }
        }
        return waiter.result();
    }

    private Duration runOnce() {
        for (List<Waiter> some : Slices.of(List.copyOf(waiters), JOBS_PER_QUERY)) {
            Map<Long, State> states = states(some.stream().map(Waiter::job).toList());
            some.forEach(waiter -> tell(waiter, states.get(waiter.job())));
        }
        return waiters.stream()
                .map(waiter -> Duration.ofNanos((System.nanoTime() - waiter.since()) / 10))
                .map(pause -> Collections.min(List.of(pause.plus(SHORTEST_PAUSE), LONGEST_PAUSE)))
                .min(Comparator.naturalOrder())
                .orElse(Task.UNTIL_WOKEN);
    }

    private Map<Long, State> states(List<Long> jobs) {
        return database.inEngineTransaction(tx -> new ResultRepository(tx).of(jobs));
    }

    private static void giveUp(Waiter waiter) {
        waiter.result()
                .completeExceptionally(new CancellationException(
                        "The wait for job " + waiter.job() + " has ended, because the application has stopped"));
    }

    private static void tell(Waiter waiter, @Nullable State state) {
        if (state != null && state.result() != null) {
            waiter.result().complete(Optional.of(state.result()));
        } else if (state == null || state.hasEnded()) {
            waiter.result().completeExceptionally(noResult(waiter.job(), state));
        }
    }
}
