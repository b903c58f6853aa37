package dev.rowcall.store.queue;

import dev.rowcall.engine.QueueDefinition;
import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.Content;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.LaneOrder;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Settlement;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Encoding;
import dev.rowcall.store.jdbc.Placeholders;
import jakarta.persistence.Query;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table whose rows the engine runs: {@link JobTable}, or one that a feature brings. Its entity extends {@link QueueRow}.
 *
 * <p>Statements for any such table use its names as placeholders: <code>{table}</code>, <code>{id}</code>,
 * <code>{queue}</code>, <code>{lane}</code>, <code>{status}</code> and <code>{status_date}</code> for the {@link Columns},
 * and <code>{ready}</code>, <code>{done}</code> and <code>{cancelled}</code> for the {@link Statuses}.
 */
public abstract class QueueTable {

    /**
     * The table's own names for what every queue table has.
     *
     * @param queue the column, or a literal where the table holds a single queue
     * @param extras see {@link #NO_EXTRAS}
     * @param required the columns that a row cannot be inserted without, each with a literal of its type
     */
    public record Columns(
            String table,
            String id,
            String queue,
            String lane,
            String status,
            String statusDate,
            Map<String, String> required,
            Map<String, String> extras) {}

    /** The table's words for waiting, for done and for cancelled, and all its statuses. */
    public record Statuses(String ready, String done, String cancelled, List<String> all) {

        /** For one of a job's statuses. */
        public String wordFor(String status) {
            return Map.of("READY", ready, "DONE", done).getOrDefault(status, status);
        }
    }

    /**
     * How its rows are claimed. The expressions are on the alias {@code r}.
     *
     * @param content what a claim reads for the handler, in HQL
     * @param opensAt when a row's lane opens, in SQL; null if it stays closed
     */
    public record Claiming(Class<? extends QueueRow> entity, LaneOrder laneOrder, String content, String opensAt) {}

    /**
     * A lane whose rows may be claimed.
     *
     * @param openSince its rows count as due from this time at the earliest
     * @param contents makes a row's content from its id and the values of {@link Claiming#content()}
     */
    public record OpenLane(Instant openSince, BiFunction<Long, List<@Nullable Object>, Content> contents) {}

    /** A DATETIME goes back no further than the year 1000. */
    private static final Duration ALL_TIME = Duration.ofDays(300_000);

    /** What a table may give other meanings: for its partitions, and for what else is set when a row has started, or is done. */
    private static final Map<String, String> NO_EXTRAS = Map.of(
            "partition",
            "nullif('', '')",
            "no partition",
            "",
            "r.no partition",
            "",
            "lane key",
            "",
            "r.lane key",
            "",
            "stop_requested",
            "stop_requested",
            ", started",
            "",
            ", done",
            "");

    private final Map<String, String> meanings = new HashMap<>(NO_EXTRAS);
    private final Columns columns;
    private final Statuses statuses;
    private final Claiming claiming;
    private final Duration staleAfter;
    private final Map<String, String> statements = new ConcurrentHashMap<>();

    /** A row that another program marked PROCESSING counts as abandoned after {@code staleAfter}. */
    protected QueueTable(Columns columns, Statuses statuses, Claiming claiming, Duration staleAfter) {
        this.columns = columns;
        this.statuses = statuses;
        this.claiming = claiming;
        this.staleAfter = staleAfter;
        Stream.of("table", "table by id", "table r by ready", "delete from table by id")
                .forEach(name -> meanings.put(name, "{" + name.replace("table", columns.table()) + "}"));
        meanings.putAll(Map.of(
                "id",
                columns.id(),
                "queue",
                columns.queue(),
                "lane",
                columns.lane(),
                "status",
                columns.status(),
                "ready status",
                columns.status(),
                "status_date",
                columns.statusDate(),
                "required",
                String.join(", ", columns.required().keySet()),
                "blanks",
                String.join(", ", columns.required().values())));
        meanings.putAll(Map.of(
                "ready",
                "'" + statuses.ready() + "'",
                "done",
                "'" + statuses.done() + "'",
                "cancelled",
                "'" + statuses.cancelled() + "'",
                "entity",
                claiming.entity().getSimpleName(),
                "content",
                claiming.content(),
                "opens_at",
                claiming.opensAt()));
        meanings.putAll(columns.extras());
    }

    public final Statuses statuses() {
        return statuses;
    }

    /** Empty if its rows name their queue. */
    public final Optional<String> onlyQueue() {
        return columns.queue().startsWith("'") ? Optional.of(columns.queue().replace("'", "")) : Optional.empty();
    }

    /** Puts this table's names into a statement, which must be a constant. */
    public final String fill(String statement) {
        return statements.computeIfAbsent(statement, text -> Placeholders.replace(text, meanings::get));
    }

    /** Empty if the lane's rows may not be claimed now. */
    public abstract Optional<OpenLane> open(Transaction tx, String queue, long lane);

    /** See {@link QueueStore#poll}. */
    public final List<Hint> poll(Transaction tx, Collection<String> queues) {
        return poll(tx, queues, ALL_TIME);
    }

    /** See {@link QueueStore#pollRecent}. */
    public List<Hint> poll(Transaction tx, Collection<String> queues, Duration window) {
        return ScanRepository.of(tx).poll(this, queues, window);
    }

    /** For a watch: the rows that a poll of these queues would be for, and perhaps others. A parameter is how soon, in milliseconds. */
    public List<String> rowsDueSoon(Dialect.Family family, List<String> queues) {
        return List.of(fill("{table r by ready} where {ready status} = {ready} and {queue} in ") + literals(queues));
    }

    /** For a watch. */
    public final String claimedRows() {
        return fill("{table} where {status} = 'PROCESSING'");
    }

    /** No queue's name has a quote. */
    protected static String literals(List<String> queues) {
        return queues.stream().map(QueueNames::check).collect(Collectors.joining("', '", "('", "')"));
    }

    /** Chooses up to as many rows as the request asks for, in the claim's transaction. */
    protected Claim choose(Transaction tx, ClaimRequest request, DueRows due, Gates gates) {
        return due.inOrder(request.cursors(), request.limit());
    }

    /** Says what the queue takes in place of jobs, to someone who tries to enqueue one. */
    public String whyNoJobs() {
        return "takes no jobs";
    }

    /** See {@link QueueDefinition#settleEach()}. */
    public boolean settlesEach() {
        return false;
    }

    /** Whether <code>{, done}</code> takes a result. */
    public boolean keepsResults() {
        return false;
    }

    /** Whether a row of the queue is deleted in place of being marked done. */
    public boolean deletesDone(String queue) {
        return false;
    }

    /** Binds the parameters of {@link Claiming#content()} for a claim. */
    protected void bindContent(Query claim, ClaimRequest request) {}

    /** Runs in the transaction that is about to write these outcomes. */
    protected void beforeOutcomes(Transaction tx, List<Settlement> settlements, Encoding errors) {}

    /** Runs in the transaction that is about to recover these rows. */
    protected void beforeRecovery(Transaction tx, List<Long> ids) {}

    /** Runs in the transaction that has given these rows an outcome. */
    protected void afterOutcome(Transaction tx, List<LinkedJob> rows) {}

    /** Runs in the transaction that has recovered these rows. */
    protected void afterRecovery(Transaction tx, List<Long> ids) {}

    final LaneOrder laneOrder() {
        return claiming.laneOrder();
    }

    final Duration staleAfter() {
        return staleAfter;
    }
}
