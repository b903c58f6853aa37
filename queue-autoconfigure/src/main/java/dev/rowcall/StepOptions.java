package dev.rowcall;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rules of one step or compensation of a {@link Workflow}. Immutable: start from {@link #defaults()}, which are the queue's, and
 * each {@code with} method gives a copy.
 */
public final class StepOptions {
    private static final StepOptions DEFAULTS = new StepOptions(new Values());
    private static final Duration YEAR = Duration.ofDays(365);

    private final Values values;

    private StepOptions(Values values) {
        this.values = values;
    }

    public static StepOptions defaults() {
        return DEFAULTS;
    }

    public StepOptions withMaxAttempts(int maxAttempts) {
        if (maxAttempts < 1) {
            throw new IllegalArgumentException("A step needs at least one attempt, but has " + maxAttempts);
        }
        return with(copy -> copy.maxAttempts = maxAttempts);
    }

    /** The wait before the first retry grows by the queue's multiplier, up to the longest. */
    public StepOptions withBackoff(Duration initial, Duration longest) {
        checkTime("initial backoff", initial);
        checkTime("longest backoff", longest);
        return with(copy -> {
            copy.initialBackoff = initial;
            copy.maxBackoff = longest;
        });
    }

    /**
     * An attempt that takes longer is interrupted, and fails with a {@link java.util.concurrent.TimeoutException}. The queue's timeout still
     * applies to the whole run.
     */
    public StepOptions withTimeout(Duration timeout) {
        checkTime("timeout", timeout);
        return with(copy -> copy.timeout = timeout);
    }

    /** Adds a type to those of {@link QueueListener#noRetryFor()}. */
    public StepOptions withNoRetryFor(Class<? extends Throwable> type) {
        List<Class<? extends Throwable>> more = new ArrayList<>(values.noRetryFor);
        more.add(type);
        return with(copy -> copy.noRetryFor = List.copyOf(more));
    }

    /** See {@link Workflow#transactionalStep}. */
    public StepOptions withTransactional(boolean transactional) {
        return with(copy -> copy.transactional = transactional);
    }

    public Optional<Integer> maxAttempts() {
        return Optional.ofNullable(values.maxAttempts);
    }

    public Optional<Duration> initialBackoff() {
        return Optional.ofNullable(values.initialBackoff);
    }

    public Optional<Duration> maxBackoff() {
        return Optional.ofNullable(values.maxBackoff);
    }

    public Optional<Duration> timeout() {
        return Optional.ofNullable(values.timeout);
    }

    public List<Class<? extends Throwable>> noRetryFor() {
        return values.noRetryFor;
    }

    public boolean transactional() {
        return values.transactional;
    }

    private StepOptions with(Consumer<Values> change) {
        return new StepOptions(values.copyWith(change));
    }

    private static void checkTime(String name, @Nullable Duration time) {
        if (time == null || time.compareTo(YEAR) > 0 || time.compareTo(Duration.ofMillis(1)) < 0) {
            throw new IllegalArgumentException("A step's " + name + " must be between 1 ms and a year, but is " + time);
        }
    }

    private static final class Values extends OptionValues<Values> {
        @Nullable
        Integer maxAttempts;

        @Nullable
        Duration initialBackoff;

        @Nullable
        Duration maxBackoff;

        @Nullable
        Duration timeout;

        List<Class<? extends Throwable>> noRetryFor = List.of();
        boolean transactional;
    }
}
