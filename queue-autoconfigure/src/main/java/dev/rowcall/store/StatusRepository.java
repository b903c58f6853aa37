package dev.rowcall.store;

import dev.rowcall.JobStatus;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Settlement;
import dev.rowcall.store.jdbc.Encoding;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;

/**
 * Every change of a job's status, each named for what guards it. No other class writes that column.
 *
 * <p>Where a statement compares {@code concat(status, '')}, that keeps a planner from preferring the status index to the primary
 * key. A column is assigned only after the assignments that read it, since not every database reads its old value.
 */
public class StatusRepository {

    /** The error of a job that has expired. */
    static final String EXPIRED = "The job expired, because it had not started in time";

    private static final String CLAIM_IF_DUE = """
            update {table by id} set {status} = 'PROCESSING', {status_date} = ?, claimed_at = ?, lease_id = ?, processed_by = ?,
                attempts = attempts + 1
            where {id} {in ?} and concat({status}, '') = {ready} and run_at <= ?
            """;

    /** Only the claim's owner passes this guard. */
    private static final String IF_OWNED = " where lease_id = ? and {id} {in ?}";

    /** Standard SQL pads the shorter of two literals. */
    private static final String READY_UNLESS_CANCELLED =
            "trim(case when cancel_requested then {cancelled} else {ready} end)";

    private static final String LEAVE_CLAIM_AS =
            "update {table by id} set {status_date} = {now}, lease_id = null, start_marked = false, {status} = ";
    private static final String COMPLETE = LEAVE_CLAIM_AS + "{done}" + IF_OWNED;
    private static final String COMPLETE_WITH_RESULT = LEAVE_CLAIM_AS + "{done}, result_json = ?" + IF_OWNED;
    private static final String DELETE = "{delete from table by id}" + IF_OWNED;
    private static final String RETRY =
            LEAVE_CLAIM_AS + READY_UNLESS_CANCELLED + "{, started}, run_at = {now + ? ms}, last_error = ?";
    private static final String UNDO = RETRY + ", stage = case when cancel_requested then stage else 'FAILING' end";
    private static final String AFRESH = ", attempts = 0, crashes = 0";
    private static final String PARK = LEAVE_CLAIM_AS + READY_UNLESS_CANCELLED + AFRESH
            + ", expiry_ms = null, run_at = ?, waits_for = ?, wake_after = ?" + IF_OWNED;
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

    private record Write(String statement, List<Object> values) {}

    protected final Sql sql;
    protected final QueueTable table;

    public StatusRepository(Sql sql, QueueTable table) {
        this.sql = sql;
        this.table = table;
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
        if (new LimitRepository(sql).isPaused(lease.queue())) {
            return Optional.empty();
        }
        Instant now = sql.now();
        if (sql.update(table.fill(CLAIM_IF_DUE), now, now, lease.id(), lease.node(), Sql.ids(ids), now) > 0) {
            new LeaseRepository(sql).create(lease);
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
    public int completeForHandler(Settlement completion, Duration timeout) {
        return settleIfOwned(List.of(completion), sql.encoding(), false)[0];
    }

    /** Gives other writes that end a handler's transaction the same bounds. It may throw for a row that is locked. */
    public void prepareLastWrites(List<Long> ids, Duration timeout) {}

    /** Makes rows wait again, in their old place and with no attempt spent, if they have no lease or one of these. */
    public final int recoverIfAbandoned(List<Long> ids, List<Long> lostLeases) {
        return sql.update(table.fill(RECOVER), Sql.ids(ids), Sql.ids(lostLeases));
    }

    protected final boolean deletes(Settlement completion) {
        return table.deletesDone() && !completion.isAwaited();
    }

    private Write write(Settlement settlement, Encoding errors) {
        Outcome outcome = settlement.outcome();
        if (outcome instanceof Outcome.Retry retry) {
            String statement = switch (retry.count()) {
                case ONE_MORE -> RETRY;
                case ONE -> RETRY + ", attempts = 1";
                case NONE -> RETRY + AFRESH;
                case NONE_FOR_UNDOING -> UNDO + AFRESH;
            };
            return write(statement + IF_OWNED, settlement, retry.delay().toMillis(), errors.approximate(retry.error()));
        }
        if (outcome instanceof Outcome.Parked parked) {
            return write(PARK, settlement, parked.until(), parked.waitsFor(), parked.wakeAfter());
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
        String result = settlement.result();
        return result != null
                ? write(COMPLETE_WITH_RESULT, settlement, result)
                : write(deletes(settlement) ? DELETE : COMPLETE, settlement);
    }

    private static Write write(String statement, Settlement settlement, Object... values) {
        return new Write(
                statement,
                Stream.concat(Stream.of(values), Stream.of(settlement.leaseId(), Sql.ids(settlement.ids())))
                        .toList());
    }

    /** The changes that come from outside a claim, which only jobs have. */
    public static final class Jobs {

        private static final String CANCEL = """
                update {rowcall_job by id} set cancel_requested = true,
                    status_date = case when status = 'PROCESSING' then status_date else {now} end,
                    status = case when status = 'PROCESSING' then status else 'CANCELLED' end
                where id {in ?} and concat(status, '') in ('WAITING', 'READY', 'PROCESSING') and coalesce(stage, 'RUNNING') = 'RUNNING'
                """;

        /** One that was retried and has not been claimed since may be behind other jobs of its order key. */
        private static final String UNDO_FIRST = """
                update {rowcall_job by id} set stage = 'CANCELLING', cancel_requested = false, attempts = 0, crashes = 0, expiry_ms = null,
                    status = trim(case when order_key is not null and claimed_at is null then 'WAITING' else 'READY' end),
                    run_at = case when order_key is not null and claimed_at is null then run_at else ? end, wake_after = ?, waits_for = ?
                where id {in ?} and concat(status, '') = 'CANCELLED' and stage = 'RUNNING'
                """;

        private static final String CANCEL_FAILED =
                "update {rowcall_job by id} set status = 'CANCELLED', status_date = {now} where id = ? and concat(status, '') = 'FAILED'";

        private static final String UNDO_FAILED = """
                update {rowcall_job by id} set status = ?, order_turn = coalesce({? as bigint}, order_turn), status_date = {now}, run_at = {now},
                    stage = 'CANCELLING', cancel_requested = false, attempts = 0, crashes = 0, expiry_ms = null, waits_for = null,
                    unique_scope = case when unique_scope = 'UNFINISHED' then 'STOPPING' else unique_scope end
                where id = ? and concat(status, '') = 'FAILED' and stage = 'RUNNING'
                """;

        /** With no claim time, it holds a unique key of either scope again. */
        private static final String REVIVE = """
                update {rowcall_job by id} set status = ?, order_turn = coalesce({? as bigint}, order_turn), status_date = {now}, run_at = {now}, attempts = 0,
                    crashes = 0, cancel_requested = false, claimed_at = null, expiry_ms = null, waits_for = null,
                    stage = coalesce(retry_stage, stage), retry_stage = null,
                    unique_scope = case when unique_scope = 'STOPPING' then 'UNFINISHED' else unique_scope end
                where id {in ?} and concat(status, '') in ('FAILED', 'CANCELLED') and coalesce(retry_stage, '') <> 'NEVER'
                """;

        /** A follow-up is due from now on. A job with an order key keeps its place. */
        private static final String PROMOTE = """
                update {rowcall_job by id} set status = 'READY', status_date = {now},
                    run_at = case when order_key is null then {now} else run_at end
                where id {in ?} and concat(status, '') = 'WAITING'
                """;

        private static final String EXPIRE = """
                update {rowcall_job by id} set status = 'CANCELLED', status_date = {now}, last_error = ?
                where id {in ?} and concat(status, '') in ('WAITING', 'READY') and attempts = 0 and recoveries = 0
                  and {run_at + expiry_ms ms} <= {now}
                """;

        private final Sql sql;

        Jobs(Sql sql) {
            this.sql = sql;
        }

        /** A claimed job is only marked. Whatever would then make it READY makes it CANCELLED. Returns how many it changed. */
        public int cancelIfUnfinished(List<Long> ids) {
            return sql.update(CANCEL, Sql.ids(new JobRepository(sql).existing(ids)));
        }

        /** With no turn, it keeps its own. Throws {@link DuplicateKeyException} if another job holds its unique key. */
        public int reviveIfEnded(List<Long> ids, JobStatus status, @Nullable Long turn) {
            return sql.update(REVIVE, status.name(), turn, Sql.ids(ids));
        }

        /** Has a workflow that failed with nothing undone run once more, as a cancelled one does. With no turn, it keeps its own. */
        public boolean undoIfFailed(long id, JobStatus status, @Nullable Long turn) {
            return sql.update(UNDO_FAILED, status.name(), turn, id) == 1;
        }

        public boolean cancelIfFailed(long id) {
            return sql.update(CANCEL_FAILED, id) == 1;
        }

        /** For jobs that this transaction may have made CANCELLED. A workflow among them first waits for its children, and runs once more. */
        public void undoFirstIfCancelled(Collection<Long> ids) {
            if (!ids.isEmpty()) {
                sql.update(UNDO_FIRST, JobTable.NEVER, JobTable.NEVER, WaitRepository.ALL_CHILDREN, Sql.ids(ids));
            }
        }

        /** Returns whether any was. */
        public boolean expireIfOverdue(Collection<Long> ids) {
            return !ids.isEmpty() && sql.update(EXPIRE, EXPIRED, Sql.ids(ids)) > 0;
        }

        /** Returns whether any was WAITING. */
        public boolean promoteIfWaiting(Collection<Long> ids) {
            return !ids.isEmpty() && sql.update(PROMOTE, Sql.ids(ids)) > 0;
        }
    }
}
