package dev.rowcall.job;

import dev.rowcall.JobStatus;
import dev.rowcall.engine.Content;
import dev.rowcall.engine.LaneOrder;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.store.Database;
import dev.rowcall.store.QueueTable;
import dev.rowcall.store.Tx;
import jakarta.persistence.Query;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** {@code rowcall_job} as a queue table. Its lanes are priorities, and they are always open. */
public final class JobTable implements QueueTable, QueueTable.Lane {

    /**
     * A claim reads at most this much. A job larger than its share comes without its content, which its worker fetches
     * when it starts, so memory follows the number of workers and not the size of the claim.
     */
    private static final int BYTES_PER_CLAIM = 4 * 1024 * 1024;

    private static final String FITS = "octet_length(r.payload) + coalesce(octet_length(r.headers), 0) <= :share";

    private static final Columns COLUMNS =
            new Columns("rowcall_job", "id", "queue", "priority", "status", "status_date");
    private static final Statuses STATUSES = new Statuses(
            JobStatus.READY.name(),
            JobStatus.DONE.name(),
            Stream.of(JobStatus.values()).map(JobStatus::name).toList());

    private final Database database;
    private final Payloads payloads;
    private final boolean deletesDone;
    private final Duration lease;

    public JobTable(Database database, Payloads payloads, boolean deletesDone, Duration lease) {
        this.database = database;
        this.payloads = payloads;
        this.deletesDone = deletesDone;
        this.lease = lease;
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
        return "case when %1$s then r.payload end, case when %1$s then r.headers end".formatted(FITS);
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
    public Content content(long id, List<@Nullable Object> values) {
        return values.get(0) instanceof String payload
                ? new Json(payloads, payload, (String) values.get(1))
                : new Fetched(SingletonSupplier.of(() -> fetch(id))::obtain);
    }

    private Content fetch(long id) {
        try {
            Object[] stored = database.inEngineTransaction(tx -> tx.jpa()
                    .createQuery("select r.payload, r.headers from RowcallJob r where r.id = :id", Object[].class)
                    .setParameter("id", id)
                    .getSingleResult());
            return new Json(payloads, (String) stored[0], (String) stored[1]);
        } catch (RuntimeException error) {
            throw new NotAttemptedException(error);
        }
    }

    private record Json(
            Payloads payloads, String payload, @Nullable String headerJson) implements Content {

        @Override
        public Map<String, String> headers() {
            return payloads.readHeaders(headerJson);
        }

        @Override
        public Object payload(Type type) {
            return payloads.read(payload, type);
        }
    }

    private record Fetched(Supplier<Content> content) implements Content {

        @Override
        public Map<String, String> headers() {
            return content.get().headers();
        }

        @Override
        public Object payload(Type type) {
            return content.get().payload(type);
        }
    }
}
