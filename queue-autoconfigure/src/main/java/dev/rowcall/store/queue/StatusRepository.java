package dev.rowcall.store.queue;

import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Settlement;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Encoding;
import dev.rowcall.store.jdbc.Sql;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every change of a job's status, each named for what guards it. No other class writes that column.
 *
 * <p>Where a statement compares {@code concat(status, '')}, that keeps a planner from preferring the status index to the primary
 * key. A column is assigned only after the assignments that read it, since not every database reads its old value.
 */
public class StatusRepository extends Repository {

    /** The error of a job that has expired. */
    public static final String EXPIRED = "The job expired, because it had not started in time";

    private static final String CLAIM_IF_DUE = """
            update {table by id} set {status} = 'PROCESSING', {status_date} = ?, claimed_at = ?, lease_id = ?, processed_by = ?,
                attempts = attempts + 1
            where {id} {in ?} and concat({status}, '') = {ready} and run_at <= ?
            """;

    /** Only the claim's owner passes this guard. */
    private static final String IF_OWNED = " where lease_id = ? and {id} {in ?}";

    /** Standard SQL pads the shorter of two literals. */
    private static final String READY_UNLESS_CANCELLED =
            "trim(case when {stop_requested} then {cancelled} else {ready} end)";

    private static final String LEAVE_CLAIM_AS =
            "update {table by id} set {status_date} = {now}, lease_id = null, start_marked = false, {status} = ";
    /** The one completion, in a batch and in a handler's transaction alike. */
    private static final String COMPLETE = LEAVE_CLAIM_AS + "{done}{, done}" + IF_OWNED;

    private static final String DELETE = "{delete from table by id}" + IF_OWNED;
    private static final String RETRY =
            LEAVE_CLAIM_AS + READY_UNLESS_CANCELLED + "{, started}, run_at = {now + ? ms}, last_error = ?";
    private static final String UNDO = RETRY + ", stage = case when {stop_requested} then stage else 'FAILING' end";
    private static final String AFRESH = ", attempts = 0, crashes = 0";
    private static final String PARK =
            LEAVE_CLAIM_AS + "trim(case when {stop_requested} then {cancelled} else 'WAITING' end)" + AFRESH
                    + "{, started}, wait_reason = 'WORKFLOW', run_at = ?" + IF_OWNED;
    private static final String FAIL = LEAVE_CLAIM_AS + "'FAILED', last_error = ?" + IF_OWNED;
    private static final String RELEASE = LEAVE_CLAIM_AS + READY_UNLESS_CANCELLED + ", attempts = attempts - 1";
    private static final String EXPIRE =
            LEAVE_CLAIM_AS + "{cancelled}, attempts = attempts - 1, last_error = ?" + IF_OWNED;
    private static final String CANCEL = LEAVE_CLAIM_AS + "{cancelled}" + IF_OWNED;
    private static final String CANCEL_FOR = LEAVE_CLAIM_AS + "{cancelled}, last_error = ?" + IF_OWNED;
    private static final String MARK_STARTED = "update {table by id} set start_marked = true" + IF_OWNED;

    private static final String RECOVER = "update {table by id} set {status} = " + READY_UNLESS_CANCELLED + """
            , {status_date} = {now}, recoveries = recoveries + 1,
                attempts = case when lease_id is null then attempts else attempts - 1 end,
                crashes = crashes + case when start_marked then 1 else 0 end,
                lease_id = null, start_marked = false
            where {id} {in ?} and concat({status}, '') = 'PROCESSING' and (lease_id is null or lease_id {in ?})
            """;

    protected record Write(String statement, List<@Nullable Object> values) {}

    protected final QueueTable table;

    protected StatusRepository(Transaction tx, QueueTable table) {
        super(tx);
        this.table = table;
    }

    public static StatusRepository of(Transaction tx, QueueTable table) {
        return switch (tx.database().dialect().family()) {
            case POSTGRESQL -> new PostgresStatusRepository(tx, table);
            case MYSQL -> new MySqlStatusRepository(tx, table);
            case STANDARD -> new StatusRepository(tx, table);
        };
    }

    /**
     * Creates the lease, and puts rows that this transaction has locked under it. Returns the time, or nothing if the queue is paused.
     *
     * @param last whether the transaction does nothing after this
     */
    public Optional<Instant> claimLocked(NewLease lease, List<Long> ids, boolean last) {
        return claimIfDue(lease, ids);
    }

    /** The same for rows that are not locked. It takes those that are still due, and creates the lease if there are any. */
    public final Optional<Instant> claimIfDue(NewLease lease, List<Long> ids) {
        if (new LeaseRepository(tx).isPaused(lease)) {
            return Optional.empty();
        }
        Instant now = sql.now();
        if (sql.update(table.fill(CLAIM_IF_DUE), now, now, lease.id(), lease.node(), Sql.ids(ids), now) > 0) {
            new LeaseRepository(tx).create(lease);
        }
        return Optional.of(now);
    }

    public final boolean markStartedIfOwned(long leaseId, long id) {
        return sql.update(table.fill(MARK_STARTED), leaseId, Sql.ids(List.of(id))) == 1;
    }

    /** Locks the rows, and returns those that another transaction holds. */
    public final Set<Long> tryLock(Collection<Long> ids) {
        return sql.tryLock(table.fill("select {id} from {table by id} where {id} {in ?}"), ids);
    }

    /** Writes outcomes, with a round trip for each kind. Returns for each how many of its rows were still under its claim.
     *
     * @param last whether the transaction does nothing after this
     */
    public final int[] settleIfOwned(List<Settlement> settlements, Encoding errors, boolean last) {
        List<Write> writes =
                settlements.stream().map(each -> write(each, errors)).toList();
        int[] applied = new int[writes.size()];
        Map<String, List<Integer>> kinds = IntStream.range(0, applied.length)
                .boxed()
                .collect(Collectors.groupingBy(index -> writes.get(index).statement()));
        if (last && kinds.size() == 1) {
            sql.commitWithNext();
        }
        kinds.forEach((statement, indexes) -> {
            int[] counts = sql.batch(
                    table.fill(statement),
                    indexes,
                    index -> writes.get(index).values().toArray());
            IntStream.range(0, counts.length).forEach(place -> applied[indexes.get(place)] = counts[place]);
        });
        return applied;
    }

    /**
     * Writes a completion in a handler's transaction, whose isolation is the application's choice. Where the database allows
     * it, it gives up on a locked row, and bounds the time until the commit.
     */
    public int completeForHandler(Settlement completion, boolean mayCommit) {
        return settleIfOwned(List.of(completion), sql.encoding(), false)[0];
    }

    /** Gives other writes that end a handler's transaction the same bounds. It may throw for a row that is locked. */
    public void prepareLastWrites(List<Long> ids) {}

    /** Makes rows wait again, in their old place and with no attempt spent, if they have no lease or one of these. */
    public final int recoverIfAbandoned(List<Long> ids, List<Long> lostLeases) {
        return sql.update(table.fill(RECOVER), Sql.ids(ids), Sql.ids(lostLeases));
    }

    protected final boolean deletes(Settlement completion) {
        return table.deletesDone(completion.queue()) && !completion.isAwaited();
    }

    protected final Write write(Settlement settlement, Encoding errors) {
        Outcome outcome = settlement.outcome();
        if (outcome instanceof Outcome.Retry retry) {
            String statement = switch (retry.count()) {
                case ONE_MORE -> RETRY;
                case AS_BEFORE -> RETRY + ", attempts = attempts - 1";
                case ONE -> RETRY + ", attempts = 1";
                case NONE -> RETRY + AFRESH;
                case NONE_FOR_UNDOING -> UNDO + AFRESH;
            };
            return write(statement + IF_OWNED, settlement, retry.delay().toMillis(), errors.approximate(retry.error()));
        }
        if (outcome instanceof Outcome.Parked parked) {
            return write(PARK, settlement, Objects.requireNonNullElse(parked.until(), parked.since()));
        }
        if (outcome instanceof Outcome.Failed failed) {
            return write(FAIL, settlement, errors.approximate(failed.error()));
        }
        if (outcome instanceof Outcome.Released released) {
            String release = released.started() ? RELEASE + "{, started}" : RELEASE;
            return released.delay().isZero()
                    ? write(release + IF_OWNED, settlement)
                    : write(
                            release + ", run_at = {now + ? ms}" + IF_OWNED,
                            settlement,
                            released.delay().toMillis());
        }
        if (outcome.equals(Outcome.EXPIRED)) {
            return write(EXPIRE, settlement, EXPIRED);
        }
        if (outcome instanceof Outcome.Cancelled cancelled) {
            String reason = cancelled.reason();
            return reason == null ? write(CANCEL, settlement) : write(CANCEL_FOR, settlement, reason);
        }
        if (deletes(settlement)) {
            return write(DELETE, settlement);
        }
        return table.keepsResults()
                ? write(COMPLETE, settlement, Sql.text(settlement.result()))
                : write(COMPLETE, settlement);
    }

    private static Write write(String statement, Settlement settlement, @Nullable Object... values) {
        return new Write(
                statement,
                Stream.concat(Stream.of(values), Stream.of(settlement.leaseId(), Sql.ids(settlement.ids())))
                        .toList());
    }
}
