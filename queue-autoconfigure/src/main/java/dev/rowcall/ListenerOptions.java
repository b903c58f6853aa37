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

    private static final ListenerOptions DEFAULTS = new ListenerOptions(null, null, null, false, List.of());

    private final @Nullable Integer concurrency;
    private final @Nullable Integer maxAttempts;
    private final @Nullable Duration timeout;
    private final boolean transactional;
    private final List<Class<? extends Throwable>> noRetryFor;

    private ListenerOptions(
            @Nullable Integer concurrency,
            @Nullable Integer maxAttempts,
            @Nullable Duration timeout,
            boolean transactional,
            List<Class<? extends Throwable>> noRetryFor) {
        this.concurrency = concurrency;
        this.maxAttempts = maxAttempts;
        this.timeout = timeout;
        this.transactional = transactional;
        this.noRetryFor = noRetryFor;
    }

    public static ListenerOptions defaults() {
        return DEFAULTS;
    }

    /** See {@link QueueListener#concurrency()}. */
    public ListenerOptions withConcurrency(int concurrency) {
        return new ListenerOptions(concurrency, maxAttempts, timeout, transactional, noRetryFor);
    }

    /** See {@link QueueListener#maxAttempts()}. */
    public ListenerOptions withMaxAttempts(int maxAttempts) {
        return new ListenerOptions(concurrency, maxAttempts, timeout, transactional, noRetryFor);
    }

    /** See {@link QueueListener#timeout()}. */
    public ListenerOptions withTimeout(Duration timeout) {
        return new ListenerOptions(concurrency, maxAttempts, timeout, transactional, noRetryFor);
    }

    /** See {@link QueueListener#transactional()}. */
    public ListenerOptions withTransactional(boolean transactional) {
        return new ListenerOptions(concurrency, maxAttempts, timeout, transactional, noRetryFor);
    }

    /** Adds one type to {@link QueueListener#noRetryFor()}. */
    public ListenerOptions withNoRetryFor(Class<? extends Throwable> type) {
        List<Class<? extends Throwable>> more = new ArrayList<>(noRetryFor);
        more.add(type);
        return new ListenerOptions(concurrency, maxAttempts, timeout, transactional, List.copyOf(more));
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
}
