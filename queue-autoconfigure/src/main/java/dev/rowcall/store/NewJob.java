package dev.rowcall.store;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.UniqueScope;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row for {@code rowcall_job}.
 *
 * @param headers as JSON
 * @param turn its place among the jobs of its order key
 */
public record NewJob(
        String payload,
        @Nullable String headers,
        JobOptions options,
        JobStatus status,
        @Nullable Long turn,
        @Nullable Long group) {

    public NewJob(String payload, @Nullable String headers, JobOptions options) {
        this(payload, headers, options, JobStatus.READY, null, null);
    }

    public NewJob in(JobStatus other) {
        return new NewJob(payload, headers, options, other, turn, group);
    }

    public NewJob atTurn(long place) {
        return new NewJob(payload, headers, options, status, place, group);
    }

    public NewJob inGroup(long id) {
        return new NewJob(payload, headers, options, status, turn, id);
    }

    /** One request for this and a later one with its key. Only a debounced one takes anything from the later. */
    public NewJob joinedBy(NewJob later) {
        return later.options
                .debounce()
                .map(times -> options.withDebounce(times.key(), times.quietTime(), times.longestDelay()))
                .map(joined -> new NewJob(later.payload, later.headers, joined, status, turn, group))
                .orElse(this);
    }

    /** For a request that came after the turn of the job which holds its key. {@code rowcall_insert_job_in} does the same. */
    public NewJob after(long holder) {
        return new NewJob(
                payload,
                headers,
                options.withUniqueKey(
                        options.debounce().isPresent() ? DebounceKeys.after(holder) : "rowcall:after:" + holder,
                        UniqueScope.UNSTARTED),
                status,
                turn,
                group);
    }

    /** When it is due, as the database stores that, if it is enqueued now. */
    public Instant runAt(Instant now) {
        return options.runAt().orElse(now.plus(options.delay())).truncatedTo(ChronoUnit.MICROS);
    }

    public @Nullable String uniqueKey() {
        return options.uniqueKey().orElse(null);
    }

    public @Nullable String uniqueScope() {
        return uniqueKey() == null ? null : options.uniqueScope().name();
    }

    public @Nullable String orderKey() {
        return options.orderKey().orElse(null);
    }

    /** Empty for none, as the table has it. */
    public String partition() {
        return options.partition().orElse("");
    }

    /** See {@link JobTable#PARTITIONED}. */
    public int lane() {
        return options.partition().isPresent() ? JobTable.PARTITIONED : options.priority();
    }

    public @Nullable Integer partitionPriority() {
        return options.partition().isPresent() ? options.priority() : null;
    }

    public @Nullable Long expiryMillis() {
        return options.expiry().map(Duration::toMillis).orElse(null);
    }

    /** Whether it is due like any other, with no key or expiry to look after. */
    public boolean isPlain() {
        return status == JobStatus.READY && uniqueKey() == null && orderKey() == null && expiryMillis() == null;
    }

    public int characters() {
        return payload.length() + Objects.toString(headers, "").length();
    }
}
