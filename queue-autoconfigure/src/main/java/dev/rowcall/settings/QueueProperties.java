package dev.rowcall.settings;

import dev.rowcall.ListenerOptions;
import dev.rowcall.engine.QueueSettings;
import dev.rowcall.task.Backoff;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.util.Assert;

/**
 * Settings for a queue. Each is null where this source leaves it to the next.
 *
 * @param enabled Whether this node runs the queue's listener. Defaults to true.
 * @param concurrency How many of the queue's jobs run at once on this node. Defaults to 10.
 * @param batchSize Upper bound of a claim, whose size follows the handler's speed. Larger drains faster, and repeats
 *     more jobs after a crash. Defaults to 1000.
 * @param maxAttempts How many attempts may fail before a job ends FAILED. Defaults to 15.
 * @param maxRecoveries How often a job may be found running on a node that died before it ends FAILED. Defaults to 3.
 * @param timeout How long an attempt may take before it is interrupted and fails. Defaults to 1h.
 * @param initialBackoff Wait before the first retry. Defaults to 2s.
 * @param backoffMultiplier Factor by which the wait grows with each attempt. Defaults to 2.
 * @param maxBackoff Longest wait before a retry. Defaults to 1h.
 * @param noRetryFor Exception classes that end a job FAILED at once.
 * @param continueAfterFailure Whether the later jobs of an order key run after one has ended FAILED. Defaults to false.
 * @param breakAfter After how many failures in a row the jobs of a partition, or those with none, wait until one of them succeeds.
 * @param rateLimit How many of the queue's jobs may start on all nodes together, such as 50/s, 600/m or 1000/h.
 * @param totalRateLimit The same for all registered databases together, where rate-limit counts for each.
 * @param globalConcurrency How many of the queue's jobs may run at once on all nodes together.
 * @param partitionRateLimit How many jobs of each partition may start on all nodes together, such as 10/s.
 * @param partitionConcurrency How many jobs of each partition may run at once on all nodes together.
 * @param retention How long the queue's DONE and CANCELLED jobs stay. Defaults to rowcall.retention.
 * @param failedRetention How long its FAILED jobs stay. Defaults to rowcall.failed-retention.
 * @param forwardTo Where to send the queue's jobs in place of a listener: kafka:topic, or amqp:exchange/routing key.
 */
public record QueueProperties(
        @Nullable Boolean enabled,
        @Nullable Integer concurrency,
        @Nullable Integer batchSize,
        @Nullable Integer maxAttempts,
        @Nullable Integer maxRecoveries,
        @Nullable Duration timeout,
        @Nullable Duration initialBackoff,
        @Nullable Double backoffMultiplier,
        @Nullable Duration maxBackoff,
        @Nullable List<Class<? extends Throwable>> noRetryFor,
        @Nullable Boolean continueAfterFailure,
        @Nullable Integer breakAfter,
        @Nullable String rateLimit,
        @Nullable String totalRateLimit,
        @Nullable Integer globalConcurrency,
        @Nullable String partitionRateLimit,
        @Nullable Integer partitionConcurrency,
        @Nullable Duration retention,
        @Nullable Duration failedRetention,
        @Nullable String forwardTo) {

    private static final Duration YEAR = Duration.ofDays(365);

    public static QueueProperties of(ListenerOptions options) {
        return new QueueProperties(
                null,
                options.concurrency().orElse(null),
                null,
                options.maxAttempts().orElse(null),
                null,
                options.timeout().orElse(null),
                null,
                null,
                null,
                options.noRetryFor().isEmpty() ? null : options.noRetryFor(),
                options.continueAfterFailure() ? true : null,
                options.breakAfter().orElse(null),
                options.rateLimit().orElse(null),
                null,
                options.globalConcurrency().orElse(null),
                options.partitionRateLimit().orElse(null),
                options.partitionConcurrency().orElse(null),
                null,
                null,
                null);
    }

    public static boolean isEnabled(List<QueueProperties> sources) {
        return first(sources, QueueProperties::enabled, true);
    }

    public static Limits limits(List<QueueProperties> sources) {
        return new Limits(
                rate(sources, QueueProperties::rateLimit),
                first(sources, QueueProperties::globalConcurrency).orElse(null),
                rate(sources, QueueProperties::partitionRateLimit),
                first(sources, QueueProperties::partitionConcurrency).orElse(null));
    }

    /** Takes each value from the first source that has it. */
    public static QueueSettings settings(List<QueueProperties> sources, int batch) {
        int batchSize = batchSize(sources);
        Assert.isTrue(
                batch >= 1 && batch <= batchSize,
                () -> "Its jobsPerCall is %d, but must be from 1 to the queue's batch-size of %d"
                        .formatted(batch, batchSize));
        return new QueueSettings(
                first(sources, QueueProperties::concurrency, 10),
                batchSize,
                batch,
                first(sources, QueueProperties::maxAttempts, 15),
                first(sources, QueueProperties::maxRecoveries, 3),
                first(sources, QueueProperties::timeout, Duration.ofHours(1)),
                new Backoff(
                        first(sources, QueueProperties::initialBackoff, Duration.ofSeconds(2)),
                        first(sources, QueueProperties::backoffMultiplier, 2.0),
                        first(sources, QueueProperties::maxBackoff, Duration.ofHours(1))),
                // A @Transactional method that has caught an inner one's exception would do so on each attempt.
                Stream.<Class<? extends Throwable>>concat(
                                first(sources, QueueProperties::noRetryFor, List.<Class<? extends Throwable>>of())
                                        .stream(),
                                Stream.of(UnexpectedRollbackException.class))
                        .toList());
    }

    public static int batchSize(List<QueueProperties> sources) {
        return first(sources, QueueProperties::batchSize, 1_000);
    }

    public static Optional<Rate> totalRateLimit(List<QueueProperties> sources) {
        return first(sources, QueueProperties::totalRateLimit).map(Rate::parse);
    }

    public static boolean continuesAfterFailure(List<QueueProperties> sources) {
        return first(sources, QueueProperties::continueAfterFailure, false);
    }

    public static Optional<Integer> breaksAfter(List<QueueProperties> sources) {
        return first(sources, QueueProperties::breakAfter);
    }

    public void check(String prefix) {
        Ranges.check(prefix + "retention", retention, Duration.ZERO, Ranges.CENTURY);
        Ranges.check(prefix + "failed-retention", failedRetention, Duration.ZERO, Ranges.CENTURY);
        Ranges.check(prefix + "break-after", breakAfter, 1, Integer.MAX_VALUE);
        Ranges.check(prefix + "concurrency", concurrency, 1, 10_000);
        Ranges.check(prefix + "batch-size", batchSize, 1, 10_000);
        Ranges.check(prefix + "max-attempts", maxAttempts, 1, Integer.MAX_VALUE);
        // Below 1, a job that merely ran beside the one that kills the node would fail with it.
        Ranges.check(prefix + "max-recoveries", maxRecoveries, 1, Integer.MAX_VALUE);
        Ranges.check(prefix + "timeout", timeout, Duration.ofMillis(1), YEAR);
        Ranges.check(prefix + "initial-backoff", initialBackoff, Duration.ofMillis(1), YEAR);
        Ranges.check(prefix + "backoff-multiplier", backoffMultiplier, 1.0, 100.0);
        Ranges.check(prefix + "max-backoff", maxBackoff, Duration.ofMillis(1), YEAR);
        Ranges.check(prefix + "global-concurrency", globalConcurrency, 1, Limits.MOST_AT_ONCE);
        Ranges.check(prefix + "partition-concurrency", partitionConcurrency, 1, Limits.MOST_AT_ONCE);
        if (partitionRateLimit != null) {
            Rate.parse(prefix + "partition-rate-limit", partitionRateLimit);
        }
        if (totalRateLimit != null) {
            Rate.parse(prefix + "total-rate-limit", totalRateLimit);
        }
        if (rateLimit != null) {
            Rate.parse(prefix + "rate-limit", rateLimit);
        }
        for (Class<?> type : Objects.requireNonNullElse(noRetryFor, List.<Class<?>>of())) {
            Assert.isTrue(
                    Throwable.class.isAssignableFrom(type),
                    () -> prefix + "no-retry-for names " + type.getName() + ", which is no exception");
        }
    }

    private static @Nullable String rate(
            List<QueueProperties> sources, Function<QueueProperties, @Nullable String> key) {
        return first(sources, key).map(text -> Rate.parse(text).text()).orElse(null);
    }

    private static <T> T first(List<QueueProperties> sources, Function<QueueProperties, @Nullable T> key, T fallback) {
        return first(sources, key).orElse(fallback);
    }

    private static <T> Optional<T> first(List<QueueProperties> sources, Function<QueueProperties, @Nullable T> key) {
        return sources.stream().map(key).filter(Objects::nonNull).findFirst();
    }
}
