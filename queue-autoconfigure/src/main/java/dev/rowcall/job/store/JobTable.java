package dev.rowcall.job.store;

import dev.rowcall.JobStatus;
import dev.rowcall.NonRetryableException;
import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.Content;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.LaneOrder;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Settlement;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.store.Database;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Encoding;
import dev.rowcall.store.queue.DueRows;
import dev.rowcall.store.queue.Gates;
import dev.rowcall.store.queue.QueueTable;
import dev.rowcall.store.schema.SchemaPart;
import jakarta.persistence.Query;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code rowcall_job} as a queue table. Each priority of each partition is a lane, and they are always open. */
public final class JobTable extends QueueTable {

    public static final SchemaPart SCHEMA =
            new SchemaPart("jobs", List.of("rowcall_job", "rowcall_lease"), List.of(RowcallJob.class), "");

    /** What a payload of the largest size can take with every character escaped. Only a plain insert can store more. */
    private static final int MOST_STORED_BYTES = 4 * 1024 * 1024;

    private static final Columns COLUMNS = new Columns(
            "rowcall_job",
            "id",
            "queue",
            "priority",
            "status",
            "status_date",
            Map.of("queue", "''", "payload", "''"),
            Map.of(
                    "partition",
                    "partition_key",
                    "no partition",
                    "and partition_key is null",
                    "r.no partition",
                    "and r.partition is null",
                    "lane key",
                    "queue, partition_key,",
                    "r.lane key",
                    "r.queue, r.partition,",
                    "ready status",
                    "{status in ready}",
                    // A job that a later request has replaced is not tried again either, and does not wait.
                    "stop_requested",
                    "(stop_requested or key_released and coalesce(stage, 'RUNNING') = 'RUNNING')",
                    ", started",
                    ", expiry_ms = null",
                    ", done",
                    ", turn = null, result_json = ?"));
    private static final Statuses STATUSES = new Statuses(
            "READY",
            "DONE",
            "CANCELLED",
            Stream.of(JobStatus.values()).map(JobStatus::name).toList());
    private static final Claiming CLAIMING = new Claiming(
            RowcallJob.class,
            LaneOrder.HIGHEST_FIRST,
            "case when octet_length(r.payload) <= :share then r.payload end, r.headers, r.trace, r.uniqueKey, r.orderKey, r.groupId, octet_length(r.payload), r.expiryMillis, r.stage, r.parentId, r.enqueuedAt",
            "r.run_at");

    /** A job as a claim read it. Its payload is JSON, and may take a query to get. */
    public record ClaimedJob(
            long id,
            Instant enqueuedAt,
            Supplier<String> payload,
            @Nullable String headers,
            @Nullable String trace,
            @Nullable String uniqueKey,

            @Nullable Long expiryMillis,
            Stage stage,
            @Nullable LinkedJob linked) {}

    private final Function<String, Function<ClaimedJob, Content>> contents;
    private final Predicate<String> deletesDone;

    private final BiConsumer<Transaction, List<LinkedJob>> successors;

    /**
     * @param contents makes those of one claim of a queue
     * @param successors runs in each transaction that may have ended a {@link LinkedJob}
     */
    public JobTable(
            Function<String, Function<ClaimedJob, Content>> contents,
            BiConsumer<Transaction, List<LinkedJob>> successors,
            Predicate<String> deletesDone,
            Duration lease) {
        super(COLUMNS, STATUSES, CLAIMING, lease);
        this.contents = contents;
        this.successors = successors;
        this.deletesDone = deletesDone;
    }

    @Override
    public Optional<OpenLane> open(Transaction tx, String queue, long lane) {
        Database database = tx.database();
        LargePayloads large =
                new LargePayloads(ids -> database.inEngineTransaction(own -> new JobRepository(own).payloads(ids)));
        Function<ClaimedJob, Content> ofThisClaim = contents.apply(queue);
        return Optional.of(new OpenLane(Instant.EPOCH, (id, values) -> {
            String payload = (String) values.get(0);
            String uniqueKey = (String) values.get(3);
            String orderKey = (String) values.get(4);
            Long group = (Long) values.get(5);
            boolean child = values.get(9) != null;
            return ofThisClaim.apply(new ClaimedJob(
                    id,
                    (Instant) Objects.requireNonNull(values.get(10)),
                    payload != null ? () -> payload : fetching(large, id, (Integer) values.get(6)),
                    (String) values.get(1),
                    (String) values.get(2),
                    uniqueKey,
                    (Long) values.get(7),
                    JobRepository.stage((String) values.get(8)),
                    orderKey == null && group == null && !child
                            ? null
                            : new LinkedJob(queue, id, orderKey, group, child, false, Outcome.DONE)));
        }));
    }

    @Override
    public List<Hint> poll(Transaction tx, Collection<String> queues, Duration window) {
        return JobScanRepository.of(tx).poll(this, queues, window);
    }

    /** Only PostgreSQL has indexes that tell this at once, however many jobs wait for later. */
    @Override
    public List<String> rowsDueSoon(Dialect.Family family, List<String> queues) {
        String due = "{rowcall_job} where status = 'READY' and run_at <= {now + ? ms} and queue in " + literals(queues);
        return family == Dialect.Family.POSTGRESQL
                ? List.of(
                        due + " and partition_key is null and priority = 0",
                        due + " and (priority <> 0 or partition_key is not null)")
                : super.rowsDueSoon(family, queues);
    }

    @Override
    protected Claim choose(Transaction tx, ClaimRequest request, DueRows due, Gates gates) {
        return request.cursors().stream().allMatch(cursor -> cursor.lane().partition() == null)
                ? super.choose(tx, request, due, gates)
                : new PartitionTurns(request, due).choose(tx, gates);
    }

    @Override
    public boolean keepsResults() {
        return true;
    }

    @Override
    public boolean deletesDone(String queue) {
        return deletesDone.test(queue);
    }

    @Override
    protected void bindContent(Query claim, ClaimRequest request) {
        claim.setParameter("share", request.bytesPerRow());
    }

    @Override
    protected void beforeOutcomes(Transaction tx, List<Settlement> settlements, Encoding errors) {
        new AttemptRepository(tx).record(settlements, errors);
    }

    @Override
    protected void beforeRecovery(Transaction tx, List<Long> ids) {
        new AttemptRepository(tx).recordRecovery(ids);
    }

    @Override
    protected void afterOutcome(Transaction tx, List<LinkedJob> jobs) {
        successors.accept(tx, jobs);
    }

    @Override
    protected void afterRecovery(Transaction tx, List<Long> ids) {
        successors.accept(tx, new JobRepository(tx).linkedAmongCancelled(ids));
    }

    private static Supplier<String> fetching(LargePayloads large, long id, int bytes) {
        if (bytes <= MOST_STORED_BYTES) {
            return large.add(id, bytes);
        }
        return () -> {
            throw new NonRetryableException(
                    "The payload has %d bytes, so it was not read. The limit is 1 MiB: store the data elsewhere and enqueue its key"
                            .formatted(bytes));
        };
    }
}
