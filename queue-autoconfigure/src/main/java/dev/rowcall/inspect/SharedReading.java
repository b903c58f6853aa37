package dev.rowcall.inspect;

import dev.rowcall.task.Task;
import dev.rowcall.task.TaskKind;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Something that is costly to read. A background task reads it when someone asks, and it is then shared for a while. However often it is
 * asked for, it takes a small share of one connection's time, and nobody hangs on it.
 */
final class SharedReading<T> {

    private static final Duration SHORTEST_LIFE = Duration.ofSeconds(1);
    private static final Duration LONGEST_LIFE = Duration.ofSeconds(30);
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration PATIENCE_OF_A_PAGE = Duration.ofMillis(500);
    private static final Duration STILL_USABLE = Duration.ofSeconds(6);
    private static final int LIFE_PER_COST = 20;

    private record Reading<T>(T value, long at, long freshUntil) {}

    private record Request(long at, CompletableFuture<Boolean> answered) {}

    private final Supplier<T> source;
    private final Ticker ticker;
    private final Task task;
    private final AtomicReference<@Nullable Request> request = new AtomicReference<>();
    private volatile @Nullable Reading<T> reading;
    private long previousCost = Long.MAX_VALUE;

    SharedReading(String name, Supplier<T> source, Ticker ticker) {
        this.ticker = ticker;
        this.source = source;
        this.task = new Task(name, this::runOnce)
                .withRoundsOfUpTo(Duration.ofMinutes(2))
                .ofKind(TaskKind.SLOW);
    }

    Task task() {
        return task;
    }

    /** Empty if the database does not answer in time. A slow refresh is no reason to drop the figures of a moment ago. */
    Optional<T> current() {
        return refreshed(PATIENCE)
                .filter(current -> ticker.nanos() - current.freshUntil() < STILL_USABLE.toNanos())
                .map(Reading::value);
    }

    /** However old it is, for a page that says so. Empty until it has been read once. */
    Optional<Aged<T>> latest() {
        refreshed(PATIENCE_OF_A_PAGE);
        return known();
    }

    /** As {@link #latest()}, but it asks for no other. */
    Optional<Aged<T>> known() {
        return Optional.ofNullable(reading)
                .map(last -> new Aged<>(last.value(), Duration.ofNanos(ticker.nanos() - last.at())));
    }

    /** Has it read anew unless it is fresh, and does not wait for that. */
    void ask() {
        refreshed(Duration.ZERO);
    }

    boolean isAsked() {
        return request.get() != null;
    }

    private Optional<Reading<T>> refreshed(Duration patience) {
        Reading<T> latest = reading;
        if (latest == null || ticker.nanos() - latest.freshUntil() >= 0) {
            Request mine = new Request(ticker.nanos(), new CompletableFuture<>());
            Request open = Objects.requireNonNullElse(request.compareAndExchange(null, mine), mine);
            if (task.runWithin(Duration.ZERO)) {
                // All callers share one deadline, so a scrape of many gauges waits once.
                ticker.await(open.answered()::isDone, patience.minusNanos(ticker.nanos() - open.at()));
            }
        }
        return Optional.ofNullable(reading);
    }

    private Duration runOnce() {
        Request open = request.get();
        if (open != null) {
            long start = ticker.nanos();
            T value = source.get();
            long end = ticker.nanos();
            // One read that had to wait for a lock does not make the next costly.
            long cost = Math.min(end - start, previousCost);
            previousCost = end - start;
            long life = Math.min(Math.max(cost * LIFE_PER_COST, SHORTEST_LIFE.toNanos()), LONGEST_LIFE.toNanos());
            reading = new Reading<>(value, end, end + life);
            request.set(null);
            open.answered().complete(true);
        }
        return Task.UNTIL_WOKEN;
    }
}
