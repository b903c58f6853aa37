package dev.rowcall;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of {@link QueueListener}, for a listener that is registered in code. Immutable. What is not set here
 * comes from {@code rowcall.defaults.*}.
 */
public final class ListenerOptions {

    private static final ListenerOptions DEFAULTS = new ListenerOptions(null, null, null, false, List.of(), null, null);

    private final @Nullable Integer concurrency;
    private final @Nullable Integer maxAttempts;
    private final @Nullable Duration timeout;
    private final boolean transactional;
    private final List<Class<? extends Throwable>> noRetryFor;
    private final @Nullable String rateLimit;
    private final @Nullable Integer globalConcurrency;

    private ListenerOptions(
            @Nullable Integer concurrency,
            @Nullable Integer maxAttempts,
            @Nullable Duration timeout,
            boolean transactional,
            List<Class<? extends Throwable>> noRetryFor,
            @Nullable String rateLimit,
            @Nullable Integer globalConcurrency) {
        this.concurrency = concurrency;
        this.maxAttempts = maxAttempts;
        this.timeout = timeout;
        this.transactional = transactional;
        this.noRetryFor = noRetryFor;
        this.rateLimit = rateLimit;
        this.globalConcurrency = globalConcurrency;
    }

    public static ListenerOptions defaults() {
        return DEFAULTS;
    }

    /** See {@link QueueListener#concurrency()}. */
    public ListenerOptions withConcurrency(int concurrency) {
        return new ListenerOptions(
                concurrency, maxAttempts, timeout, transactional, noRetryFor, rateLimit, globalConcurrency);
    }

    /** See {@link QueueListener#maxAttempts()}. */
    public ListenerOptions withMaxAttempts(int maxAttempts) {
        return new ListenerOptions(
                concurrency, maxAttempts, timeout, transactional, noRetryFor, rateLimit, globalConcurrency);
    }

    /** See {@link QueueListener#timeout()}. */
    public ListenerOptions withTimeout(Duration timeout) {
        return new ListenerOptions(
                concurrency, maxAttempts, timeout, transactional, noRetryFor, rateLimit, globalConcurrency);
    }

    /** See {@link QueueListener#transactional()}. */
    public ListenerOptions withTransactional(boolean transactional) {
        return new ListenerOptions(
                concurrency, maxAttempts, timeout, transactional, noRetryFor, rateLimit, globalConcurrency);
    }

    /** Adds one type to {@link QueueListener#noRetryFor()}. */
    public ListenerOptions withNoRetryFor(Class<? extends Throwable> type) {
        List<Class<? extends Throwable>> more = new ArrayList<>(noRetryFor);
        more.add(type);
        return new ListenerOptions(
                concurrency, maxAttempts, timeout, transactional, List.copyOf(more), rateLimit, globalConcurrency);
    }

    /** See {@link QueueListener#rateLimit()}. */
    public ListenerOptions withRateLimit(String rateLimit) {
        return new ListenerOptions(
                concurrency, maxAttempts, timeout, transactional, noRetryFor, rateLimit, globalConcurrency);
    }

    /** See {@link QueueListener#globalConcurrency()}. */
    public ListenerOptions withGlobalConcurrency(int globalConcurrency) {
        return new ListenerOptions(
                concurrency, maxAttempts, timeout, transactional, noRetryFor, rateLimit, globalConcurrency);
    }

    public Optional<Integer> concurrency() {
        return Optional.ofNullable(concurrency);
    }

    public Optional<Integer> maxAttempts() {
        return Optional.ofNullable(maxAttempts);
    }

    public Optional<Duration> timeout() {
        return Optional.ofNullable(timeout);
    }

    public boolean transactional() {
        return transactional;
    }

    public List<Class<? extends Throwable>> noRetryFor() {
        return noRetryFor;
    }

    public Optional<String> rateLimit() {
        return Optional.ofNullable(rateLimit);
    }

    public Optional<Integer> globalConcurrency() {
        return Optional.ofNullable(globalConcurrency);
    }
}
