package dev.rowcall.job.store;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.port.Lane;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row for {@code rowcall_job}.
 *
 * @param headers as JSON
 *
 */
public record NewJob(
        String payload,
        @Nullable String headers,
        JobOptions options,
        Place place,
        @Nullable Long group) {

    public NewJob(String payload, @Nullable String headers, JobOptions options) {
        this(payload, headers, options, Place.READY, null);
    }

    public NewJob at(Place other) {
        return new NewJob(payload, headers, options, other, group);
    }

    public Lane lane() {
        return new Lane(options.partition().orElse(null), options.priority());
    }

    /** For {@link EnqueueRepository#COLUMNS}. */
    @Nullable
    Object[] values(String queue, EnqueueRepository.Origin origin, Instant now) {
        return new @Nullable Object[] {
            queue,
            origin.node(),
            origin.trace(),
            now,
            now,
            payload,
            headers,
            options.priority(),
            runAt(now),
            place.status(),
            place.reason(),
            uniqueKey(),
            uniqueScope(),
            orderKey(),
            place.turn(),
            group,
            lane().partition(),
            expiryMillis()
        };
    }

    public NewJob with(JobOptions others) {
        return new NewJob(payload, headers, others, place, group);
    }

    public NewJob inGroup(long id) {
        return new NewJob(payload, headers, options, place, id);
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

    public @Nullable Long expiryMillis() {
        return options.expiry().map(Duration::toMillis).orElse(null);
    }

    /** Whether it is due like any other, with no key or expiry to look after. */
    public boolean isPlain() {
        return place.waitReason() == null && uniqueKey() == null && orderKey() == null && expiryMillis() == null;
    }

    public int characters() {
        return payload.length() + Objects.toString(headers, "").length();
    }
}
