package dev.rowcall;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Limits that {@link JobAdmin} puts in place of those from properties and annotations. Immutable. One that is not set here stays as
 * it is configured.
 */
public final class QueueLimits {

    private static final QueueLimits NONE = new QueueLimits(new Values());

    private final Values values;

    private QueueLimits(Values values) {
        this.values = values;
    }

    /** With no limit set. */
    public static QueueLimits defaults() {
        return NONE;
    }

    /** See {@link QueueListener#rateLimit()}. */
    public QueueLimits withRateLimit(String rateLimit) {
        return with(copy -> copy.rateLimit = rateLimit);
    }

    /** See {@link QueueListener#globalConcurrency()}. */
    public QueueLimits withGlobalConcurrency(int globalConcurrency) {
        return with(copy -> copy.globalConcurrency = globalConcurrency);
    }

    /** See {@link QueueListener#partitionRateLimit()}. */
    public QueueLimits withPartitionRateLimit(String partitionRateLimit) {
        return with(copy -> copy.partitionRateLimit = partitionRateLimit);
    }

    /** See {@link QueueListener#partitionConcurrency()}. */
    public QueueLimits withPartitionConcurrency(int partitionConcurrency) {
        return with(copy -> copy.partitionConcurrency = partitionConcurrency);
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

    private QueueLimits with(Consumer<Values> change) {
        return new QueueLimits(values.copyWith(change));
    }

    private static final class Values extends OptionValues<Values> {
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
