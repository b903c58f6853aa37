package dev.rowcall.job;

import dev.rowcall.JobStatus;
import dev.rowcall.engine.Content;
import dev.rowcall.engine.LaneOrder;
import dev.rowcall.engine.Links;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.job.payload.Payloads;
import dev.rowcall.store.Database;
import dev.rowcall.store.QueueTable;
import dev.rowcall.store.Tx;
import jakarta.persistence.Query;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code rowcall_job} as a queue table. Its lanes are priorities, and they are always open. */
public final class JobTable implements QueueTable, QueueTable.Lane {

    /**
     * A claim reads at most this much of payloads. A job larger than its share comes without its payload, which its worker fetches
     * when it starts, so memory follows the number of workers and not the size of the claim.
     */
    private static final int BYTES_PER_CLAIM = 4 * 1024 * 1024;

    private static final String CONTENT =
            "case when octet_length(r.payload) <= :share then r.payload end, r.headers, r.orderKey, r.groupId, r.trace, r.uniqueKey";

    private static final Columns COLUMNS =
            new Columns("rowcall_job", "id", "queue", "priority", "status", "status_date");
    private static final Statuses STATUSES = new Statuses(
            JobStatus.READY.name(),
            JobStatus.DONE.name(),
            JobStatus.CANCELLED.name(),
            Stream.of(JobStatus.values()).map(JobStatus::name).toList());

    private final Database database;
    private final Payloads payloads;
    private final boolean deletesDone;
    private final Duration lease;
    private volatile Consumer<Links> onSettled = links -> {};

    private volatile Function<String, Optional<Duration>> retryLimits = key -> Optional.empty();

    public JobTable(Database database, Payloads payloads, boolean deletesDone, Duration lease) {
        this.database = database;
        this.payloads = payloads;
        this.deletesDone = deletesDone;
        this.lease = lease;
    }

    /** Tells the listener of each committed outcome of a job that has an order key or a group. */
    public void onSettled(Consumer<Links> listener) {
        onSettled = listener;
    }

    /** Has the function say, by a failed job's unique key, how long its retry may wait at most. */
    public void limitRetries(Function<String, Optional<Duration>> limits) {
        retryLimits = limits;
    }

    @Override
    public Class<RowcallJob> entity() {
        return RowcallJob.class;
    }

    @Override
    public Columns columns() {
        return COLUMNS;
    }

    @Override
    public Statuses statuses() {
        return STATUSES;
    }

    @Override
    public LaneOrder laneOrder() {
        return LaneOrder.HIGHEST_FIRST;
    }

    @Override
    public String contentSelection() {
        return CONTENT;
    }

    @Override
    public void bindContent(Query claim, int limit) {
        claim.setParameter("share", BYTES_PER_CLAIM / limit);
    }

    @Override
    public Optional<Lane> open(Tx tx, long lane) {
        return Optional.of(this);
    }

    @Override
    public Optional<String> opensAtSql(Tx tx, String lane) {
        return Optional.empty();
    }

    @Override
    public Map<String, String> requiredColumns() {
        return Map.of("queue", "''", "payload", "''");
    }

    @Override
    public boolean deletesDone() {
        return deletesDone;
    }

    @Override
    public Duration staleAfter() {
        return lease;
    }

    @Override
    public Instant openSince() {
        return Instant.EPOCH;
    }

    @Override
    public Content content(String queue, long id, List<@Nullable Object> values) {
        String orderKey = (String) values.get(2);
        Long group = (Long) values.get(3);
        Links links = orderKey == null && group == null ? null : new Links(queue, orderKey, group);
        return new Json(
                id,
                (String) values.get(0),
                (String) values.get(1),
                (String) values.get(4),
                (String) values.get(5),
                links);
    }

    private String fetch(long id) {
        try {
            return database.inEngineTransaction(tx -> tx.jpa()
                    .createQuery("select r.payload from RowcallJob r where r.id = :id", String.class)
                    .setParameter("id", id)
                    .getSingleResult());
        } catch (RuntimeException error) {
            throw new NotAttemptedException(error);
        }
    }

    private final class Json implements Content {

        private final long id;
        private @Nullable String payload;
        private final @Nullable String uniqueKey;
        private final @Nullable String headers;
        private final @Nullable String trace;
        private final @Nullable Links links;

        Json(
                long id,
                @Nullable String payload,
                @Nullable String headers,
                @Nullable String trace,
                @Nullable String uniqueKey,
                @Nullable Links links) {
            this.uniqueKey = uniqueKey;
            this.trace = trace;
            this.id = id;
            this.payload = payload;
            this.headers = headers;
            this.links = links;
        }

        @Override
        public Map<String, String> headers() {
            return payloads.readHeaders(headers);
        }

        @Override
        public Map<String, String> trace() {
            return payloads.readHeaders(trace);
        }

        @Override
        public String headersAsStored() {
            return Objects.toString(headers, "");
        }

        @Override
        public void load() {
            payload = json();
        }

        @Override
        public Object payload(Type type) {
            return payloads.read(json(), type);
        }

        @Override
        public Optional<Duration> retryWithin() {
            return Optional.ofNullable(uniqueKey).flatMap(retryLimits);
        }

        private String json() {
            return payload != null ? payload : fetch(id);
        }

        @Override
        public @Nullable Runnable afterSettlement() {
            Links linked = links;
            return linked == null ? null : () -> onSettled.accept(linked);
        }
    }
}
