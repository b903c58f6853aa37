package dev.rowcall;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When and how a job runs. Immutable: start from {@link #defaults()}, and each {@code with} method gives a copy. */
public final class JobOptions {

    private static final JobOptions DEFAULTS = new JobOptions(Duration.ZERO, null, 0, Map.of());
    private static final Duration LONGEST_DELAY = Duration.ofDays(36_500);
    private static final Instant LATEST_RUN_TIME = Instant.parse("9999-01-01T00:00:00Z");

    private final Duration delay;
    private final @Nullable Instant runAt;
    private final int priority;
    private final Map<String, String> headers;

    private JobOptions(Duration delay, @Nullable Instant runAt, int priority, Map<String, String> headers) {
        this.delay = delay;
        this.runAt = runAt;
        this.priority = priority;
        this.headers = headers;
    }

    /** Due at once, priority 0, no headers. */
    public static JobOptions defaults() {
        return DEFAULTS;
    }

    /** Runs no earlier than this long after the enqueue, by the database's clock. Replaces a run time. */
    public JobOptions withDelay(Duration delay) {
        if (delay == null || delay.isNegative() || delay.compareTo(LONGEST_DELAY) > 0) {
            throw new IllegalArgumentException("The delay must be between zero and 100 years, but is " + delay);
        }
        return new JobOptions(delay, null, priority, headers);
    }

    /** Runs no earlier than this time, by the database's clock. Replaces a delay. */
    public JobOptions withRunAt(Instant runAt) {
        if (runAt == null || runAt.isBefore(Instant.EPOCH) || runAt.isAfter(LATEST_RUN_TIME)) {
            throw new IllegalArgumentException("The run time must be in the years 1970 to 9998, but is " + runAt);
        }
        return new JobOptions(Duration.ZERO, runAt, priority, headers);
    }

    /** Among a queue's due jobs, a higher priority runs first. Each priority in use costs a look-up per poll. */
    public JobOptions withPriority(int priority) {
        return new JobOptions(delay, runAt, priority, headers);
    }

    /** Adds or replaces a header, which {@link JobContext#headers()} shows. All headers may take 8 KiB as JSON. */
    public JobOptions withHeader(String name, String value) {
        if (name == null || name.isBlank() || value == null) {
            throw new IllegalArgumentException("The header '" + name + "' needs a name and a value");
        }
        Map<String, String> more = new LinkedHashMap<>(headers);
        more.put(name, value);
        return new JobOptions(delay, runAt, priority, Collections.unmodifiableMap(more));
    }

    public Duration delay() {
        return delay;
    }

    public Optional<Instant> runAt() {
        return Optional.ofNullable(runAt);
    }

    public int priority() {
        return priority;
    }

    public Map<String, String> headers() {
        return headers;
    }
}
