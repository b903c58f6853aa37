package dev.rowcall;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** When and how a job runs. Immutable: start from {@link #defaults()}, and each {@code with} method gives a copy. */
public final class JobOptions {

    private static final JobOptions DEFAULTS = new JobOptions();
    private static final Duration LONGEST_DELAY = Duration.ofDays(36_500);
    private static final Instant LATEST_RUN_TIME = Instant.parse("9999-01-01T00:00:00Z");
    private static final int LONGEST_KEY = 200;
    private static final int MOST_TAGS = 10;

    /** The job that runs when a group has finished. */
    public interface FollowUp {
        String queue();

        Object payload();
    }

    /** See {@link JobOptions#withDebounce(String, Duration, Duration)}. */
    public interface Debounce {

        String key();

        Duration quietTime();

        Duration longestDelay();
    }

    private record Quiet(String key, Duration quietTime, Duration longestDelay) implements Debounce {}

    private record Then(String queue, Object payload) implements FollowUp {}

    private final Values values;

    private JobOptions() {
        this(new Values());
    }

    private JobOptions(Values values) {
        this.values = values;
    }

    /** Due at once, priority 0, no headers and no keys. */
    public static JobOptions defaults() {
        return DEFAULTS;
    }

    /** Runs no earlier than this long after the enqueue, by the database's clock. Replaces a run time. */
    public JobOptions withDelay(Duration delay) {
        checkTime("delay", delay);
        return with(copy -> {
            copy.delay = delay;
            copy.runAt = null;
        });
    }

    /** Runs no earlier than this time, by the database's clock. Replaces a delay. */
    public JobOptions withRunAt(Instant runAt) {
        if (runAt == null || runAt.isBefore(Instant.EPOCH) || runAt.isAfter(LATEST_RUN_TIME)) {
            throw new IllegalArgumentException("The run time must be in the years 1970 to 9998, but is " + runAt);
        }
        return with(copy -> {
            copy.delay = Duration.ZERO;
            copy.runAt = runAt;
        });
    }

    /** Among a queue's due jobs, a higher priority runs first. Each priority in use costs a look-up per poll. */
    public JobOptions withPriority(int priority) {
        return with(copy -> copy.priority = priority);
    }

    /** Adds or replaces a header, which {@link JobContext#headers()} shows. All headers may take 8 KiB as JSON. */
    public JobOptions withHeader(String name, String value) {
        if (name == null || name.isBlank() || value == null) {
            throw new IllegalArgumentException("The header '" + name + "' needs a name and a value");
        }
        Map<String, String> more = new LinkedHashMap<>(values.headers);
        more.put(name, value);
        return with(copy -> copy.headers = Collections.unmodifiableMap(more));
    }

    /**
     * Adds a tag of up to 200 characters, such as {@code customer:42}, by which {@link JobAdmin} finds and erases the job. It can
     * have ten. A workflow's children, a group's follow-up, a schedule's jobs, and the jobs of failure and signal listeners
     * inherit them. They count towards the size of the headers.
     */
    public JobOptions withTag(String tag) {
        checkKey("tag", tag);
        Set<String> more = new TreeSet<>(values.tags);
        if (more.add(tag) && more.size() > MOST_TAGS) {
            throw new IllegalArgumentException("A job can have " + MOST_TAGS + " tags at most");
        }
        return with(copy -> copy.tags = Collections.unmodifiableSet(more));
    }

    /** A unique key of the scope {@link UniqueScope#UNFINISHED}. */
    public JobOptions withUniqueKey(String key) {
        return withUniqueKey(key, UniqueScope.UNFINISHED);
    }

    /**
     * While a job of the queue holds this key of up to 200 characters, enqueueing stores nothing and returns that job's
     * id. If another transaction is enqueueing the key, the call waits for its end. Keys that begin with {@code rowcall:}
     * are Rowcall's own.
     */
    public JobOptions withUniqueKey(String key, UniqueScope scope) {
        checkKey("unique key", key);
        if (scope == null) {
            throw new IllegalArgumentException("The scope of the unique key '" + key + "' is null");
        }
        return with(copy -> {
            copy.uniqueKey = key;
            copy.uniqueScope = scope;
        });
    }

    /**
     * With a unique key of the scope {@link UniqueScope#UNFINISHED}: this request wins over the job that holds the key. One
     * that has never started gets its payload, headers, tags and run time, and keeps its id. Otherwise the request is a new job,
     * which starts after the other has ended. That one may finish its run, but is not tried again. A workflow is cancelled at its next wait.
     */
    public JobOptions replacing() {
        return with(copy -> copy.replacing = true);
    }

    /**
     * The queue's jobs with this key of up to 200 characters run one at a time, in the order in which their
     * transactions committed. The enqueue locks the key, like a row, until its transaction ends.
     */
    public JobOptions withOrderKey(String key) {
        checkKey("order key", key);
        return with(copy -> copy.orderKey = key);
    }

    /**
     * Puts the job in a partition of its queue, such as its tenant's, named by up to 200 characters. Partitions take turns,
     * and the jobs with none count as one more. Priority and run time order the jobs within a partition. Keys belong to the
     * whole queue.
     */
    public JobOptions withPartition(String partition) {
        checkKey("partition key", partition);
        return with(copy -> copy.partition = partition);
    }

    /** Debounces, with a longest delay of ten times the quiet time. */
    public JobOptions withDebounce(String key, Duration quietTime) {
        checkTime("quiet time", quietTime);
        return withDebounce(key, quietTime, Collections.min(List.of(quietTime.multipliedBy(10), LONGEST_DELAY)));
    }

    /**
     * Makes one job of the queue's requests with this key of up to 200 characters. Each request gives the waiting job its payload
     * and headers, puts it off until the quiet time has passed, and returns its id. It is due at most the longest delay after its
     * first request, whose other options it keeps. Once it is claimed, the next request makes a new job.
     *
     * <p>A request locks the job, like a row, until its transaction ends. It takes no unique key, delay or run time.
     */
    public JobOptions withDebounce(String key, Duration quietTime, Duration longestDelay) {
        checkKey("debounce key", key);
        checkTime("quiet time", quietTime);
        checkTime("longest delay", longestDelay);
        if (longestDelay.compareTo(quietTime) < 0) {
            throw new IllegalArgumentException(
                    "The longest delay, %s, is shorter than the quiet time, %s".formatted(longestDelay, quietTime));
        }
        return with(copy -> copy.debounce = new Quiet(key, quietTime, longestDelay));
    }

    /**
     * If the job has not had its first start this long after it was due, it ends {@code CANCELLED} and
     * {@linkplain JobInfo#expired() expired}, whatever it was waiting for. {@link JobQueue#retry} clears the expiry.
     */
    public JobOptions withExpiry(Duration expiry) {
        checkTime("expiry", expiry);
        if (expiry.toMillis() == 0) {
            throw new IllegalArgumentException(
                    "The expiry is " + expiry + ", which would leave the job no time to start");
        }
        return with(copy -> copy.expiry = expiry);
    }

    /** For {@link JobQueue#enqueueGroup} alone: the job to run once all of the group's jobs have ended. */
    public JobOptions withFollowUp(String queue, Object payload) {
        return with(copy -> copy.followUp = new Then(queue, payload));
    }

    public Duration delay() {
        return values.delay;
    }

    public Optional<Instant> runAt() {
        return Optional.ofNullable(values.runAt);
    }

    public int priority() {
        return values.priority;
    }

    public Map<String, String> headers() {
        return values.headers;
    }

    public Set<String> tags() {
        return values.tags;
    }

    public Optional<String> uniqueKey() {
        return Optional.ofNullable(values.uniqueKey);
    }

    public UniqueScope uniqueScope() {
        return values.uniqueScope;
    }

    public boolean isReplacing() {
        return values.replacing;
    }

    public Optional<String> orderKey() {
        return Optional.ofNullable(values.orderKey);
    }

    public Optional<String> partition() {
        return Optional.ofNullable(values.partition);
    }

    public Optional<Debounce> debounce() {
        return Optional.ofNullable(values.debounce);
    }

    public Optional<Duration> expiry() {
        return Optional.ofNullable(values.expiry);
    }

    public Optional<FollowUp> followUp() {
        return Optional.ofNullable(values.followUp);
    }

    private JobOptions with(Consumer<Values> change) {
        return new JobOptions(values.copyWith(change));
    }

    private static void checkTime(String name, @Nullable Duration time) {
        if (time == null || time.isNegative() || time.compareTo(LONGEST_DELAY) > 0) {
            throw new IllegalArgumentException("The " + name + " must be between zero and 100 years, but is " + time);
        }
    }

    private static void checkKey(String kind, @Nullable String key) {
        if (key == null || key.isBlank() || key.length() > LONGEST_KEY) {
            throw new IllegalArgumentException(
                    "The %s must have 1 to %d characters, and not be blank".formatted(kind, LONGEST_KEY));
        }
        if (key.codePoints().anyMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE)) {
            throw new IllegalArgumentException(
                    "The " + kind + " has a NUL or half a surrogate pair, which cannot be stored");
        }
    }

    private static final class Values extends OptionValues<Values> {
        Duration delay = Duration.ZERO;

        @Nullable
        Instant runAt;

        int priority;
        Map<String, String> headers = Map.of();
        Set<String> tags = Set.of();

        @Nullable
        String uniqueKey;

        UniqueScope uniqueScope = UniqueScope.UNFINISHED;
        boolean replacing;

        @Nullable
        String orderKey;

        @Nullable
        String partition;

        @Nullable
        Debounce debounce;

        @Nullable
        Duration expiry;

        @Nullable
        FollowUp followUp;
    }
}
