package dev.rowcall;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of {@link QueueListener}, for a listener that is registered in code. Immutable. What is not set here
 * comes from {@code rowcall.defaults.*}.
 */
public final class ListenerOptions {

    private static final ListenerOptions DEFAULTS = new ListenerOptions(new Values());

    private final Values values;

    private ListenerOptions(Values values) {
        this.values = values;
    }

    public static ListenerOptions defaults() {
        return DEFAULTS;
    }

    /** See {@link QueueListener#concurrency()}. */
    public ListenerOptions withConcurrency(int concurrency) {
        return with(copy -> copy.concurrency = concurrency);
    }

    /** See {@link QueueListener#maxAttempts()}. */
    public ListenerOptions withMaxAttempts(int maxAttempts) {
        return with(copy -> copy.maxAttempts = maxAttempts);
    }

    /** See {@link QueueListener#timeout()}. */
    public ListenerOptions withTimeout(Duration timeout) {
        return with(copy -> copy.timeout = timeout);
    }

    /** See {@link QueueListener#transactional()}. */
    public ListenerOptions withTransactional(boolean transactional) {
        return with(copy -> copy.transactional = transactional);
    }

    /** Adds one type to {@link QueueListener#noRetryFor()}. */
    public ListenerOptions withNoRetryFor(Class<? extends Throwable> type) {
        List<Class<? extends Throwable>> more = new ArrayList<>(values.noRetryFor);
        more.add(type);
        return with(copy -> copy.noRetryFor = List.copyOf(more));
    }

    /** See {@link QueueListener#continueAfterFailure()}. */
    public ListenerOptions withContinueAfterFailure(boolean continueAfterFailure) {
        return with(copy -> copy.continueAfterFailure = continueAfterFailure);
    }

    /** See {@link QueueListener#breakAfter()}. */
    public ListenerOptions withBreakAfter(int failures) {
        return with(copy -> copy.breakAfter = failures);
    }

    /** See {@link QueueListener#rateLimit()}. */
    public ListenerOptions withRateLimit(String rateLimit) {
        return with(copy -> copy.rateLimit = rateLimit);
    }

    /** See {@link QueueListener#globalConcurrency()}. */
    public ListenerOptions withGlobalConcurrency(int globalConcurrency) {
        return with(copy -> copy.globalConcurrency = globalConcurrency);
    }

    /** See {@link QueueListener#partitionRateLimit()}. */
    public ListenerOptions withPartitionRateLimit(String partitionRateLimit) {
        return with(copy -> copy.partitionRateLimit = partitionRateLimit);
    }

    /** See {@link QueueListener#partitionConcurrency()}. */
    public ListenerOptions withPartitionConcurrency(int partitionConcurrency) {
        return with(copy -> copy.partitionConcurrency = partitionConcurrency);
    }

    public Optional<Integer> concurrency() {
        return Optional.ofNullable(values.concurrency);
    }

    public Optional<Integer> maxAttempts() {
        return Optional.ofNullable(values.maxAttempts);
    }

    public Optional<Duration> timeout() {
        return Optional.ofNullable(values.timeout);
    }

    public boolean transactional() {
        return values.transactional;
    }

    public List<Class<? extends Throwable>> noRetryFor() {
        return values.noRetryFor;
    }

    public boolean continueAfterFailure() {
        return values.continueAfterFailure;
    }

    public Optional<Integer> breakAfter() {
        return Optional.ofNullable(values.breakAfter);
    }

    public Optional<String> rateLimit() {
        return Optional.ofNullable(values.rateLimit);
    }

    public Optional<Integer> globalConcurrency() {
        return Optional.ofNullable(values.globalConcurrency);
    }

    public Optional<String> partitionRateLimit() {
        return Optional.ofNullable(values.partitionRateLimit);
    }

    public Optional<Integer> partitionConcurrency() {
        return Optional.ofNullable(values.partitionConcurrency);
    }

    private ListenerOptions with(Consumer<Values> change) {
        return new ListenerOptions(values.copyWith(change));
    }

    private static final class Values extends OptionValues<Values> {
        @Nullable
        Integer concurrency;

        @Nullable
        Integer maxAttempts;

        @Nullable
        Duration timeout;

        boolean transactional;
        boolean continueAfterFailure;
        List<Class<? extends Throwable>> noRetryFor = List.of();

        @Nullable
        Integer breakAfter;

        @Nullable
        String rateLimit;

        @Nullable
        Integer globalConcurrency;

        @Nullable
        String partitionRateLimit;

        @Nullable
        Integer partitionConcurrency;
    }
}
