package dev.rowcall.workflow.store;

import dev.rowcall.StepInfo;
import dev.rowcall.UntakenSignal;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.job.store.JobSteps;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** What WAITING workflows wait for, in {@code rowcall_workflow}. Whoever changes a row there has locked its job. */
public final class WaitRepository extends Repository {

    /**
     * A child stays until its parent has its outcome, and while it has children, which a cancel of its parent finds through it.
     */
    public static final FeatureTables TABLES = new FeatureTables(
            List.of(
                    "rowcall_workflow by id",
                    "rowcall_signal by of_job",
                    "rowcall_signal_id by id",
                    "rowcall_step by id"),
            List.of(),
            List.of(),
            List.of("""
            j.parent_id is null or (select 1 from {rowcall_step} s where s.child_id = j.id and s.ended_at is null limit 1) is null
                and (select 1 from {rowcall_step} s join {rowcall_job} c on c.id = s.child_id where s.job_id = j.id limit 1) is null"""));

    public static final String DUE_SOON = "{rowcall_workflow} where wake_at <= {now + ? ms}";

    private static final String IS_PARKED = "concat(j.status, '') = 'WAITING' and j.wait_reason = 'WORKFLOW'";

    private static final String PARKED = """
            select j.id, w.waits_for,
                (select 1 from {rowcall_signal s by of_job} where s.job_id = j.id and s.name = w.waits_for and s.error is null
                    and s.job_enqueued_at = j.enqueued_at limit 1),
                (select 1 from {rowcall_step c by id} where c.job_id = j.id and c.name = w.waits_for and c.occurrence = 1
                    and c.child_id is not null and c.ended_at is not null),
                (select 1 from {rowcall_step o by open_children} where o.job_id = j.id and o.kind = 'CHILD' and o.step_state = 'WAITING'
                    and o.child_id is not null limit 1),
                w.awaited, (select kind from {rowcall_step r by id} where r.job_id = j.id and r.name = w.waits_for and r.occurrence = 1)
            from {rowcall_job j by id} join {rowcall_workflow} w on w.job_id = j.id where j.id {in ?} and\s""" + IS_PARKED;

    private static final String ANY_SIGNAL = """
            select 1 from {rowcall_signal s by of_job} where job_id = ? and name {in ?} and error is null
                and job_enqueued_at = (select j.enqueued_at from {rowcall_job} j where j.id = s.job_id) limit 1
            """;
    private static final String ANY_ENDED =
            "select 1 from {rowcall_step by id} where job_id = ? and name {in ?} and occurrence = 1 and ended_at is not null limit 1";
    private static final String WAKE_WHEN_ALLOWED = """
            update {rowcall_workflow by id} set wake_at = greatest(wake_after, {now}) where job_id {in ?} and (wake_at is null or wake_at > greatest(wake_after, {now}))""";

    private static final String ENDED_CHILDREN = """
            select s.child_id, s.job_id, coalesce(j.status, 'FAILED'), case when j.id is null then 1 else 0 end
            from {rowcall_step s by of_child} left join {rowcall_job} j on j.id = s.child_id
            where s.child_id {in ?} and concat(s.step_state, '') = 'WAITING'
              and (j.id is null or concat(j.status, '') in ('DONE', 'FAILED', 'CANCELLED'))
            """;

    private static final String COPY_OUTCOME = """
            update {rowcall_step by of_child} set step_state = ?, ended_at = least({now}, coalesce((select status_date from {rowcall_job} where id = ?), {started_at + a century})),
                value_json = (select result_json from {rowcall_job} where id = ?),
                error = coalesce({? as varchar(2000)}, (select left(last_error, 2000) from {rowcall_job} where id = ? and status <> 'DONE'))
            where child_id = ? and concat(step_state, '') = 'WAITING'
            """;

    private static final String TO_CANCEL = """
            select j.id from {rowcall_step s by open_children} join {rowcall_job} j on j.id = s.child_id
            where s.job_id {in ?} and s.kind = 'CHILD' and s.step_state = 'WAITING' and not j.stop_requested
              and concat(j.status, '') in ('WAITING', 'READY', 'PROCESSING') and coalesce(j.stage, 'RUNNING') = 'RUNNING'
            limit ?
            """;

    private static final String ENDED_WORKFLOWS = """
            select j.id from {rowcall_step s by id} join {rowcall_job} j on j.id = s.child_id
            where s.job_id {in ?} and j.stage is not null and concat(j.status, '') in ('DONE', 'FAILED', 'CANCELLED')
            """;

    /** The error in the record of a child that is gone. */
    public static final String DELETED = "It was deleted before its outcome was known";

    /**
     * A WAITING workflow, and what has happened.
     *
     * @param waitsFor null for the end of all its children
     * @param awaited see {@link Outcome.Parked}
     */
    public record Parked(
            long id,
            @Nullable String waitsFor,
            boolean signalled,
            boolean childEnded,
            boolean hasOpenChildren,
            List<String> awaited) {}

    /** What a retry of an ended workflow does: it goes on in this stage or its own, unless all is undone. */
    public record AfterEnd(@Nullable String stage, boolean undone) {}

    /** A child whose end is not in its parent's records yet. */
    public record EndedChild(long id, long parent, String status, boolean deleted) {}

    public WaitRepository(Transaction tx) {
        super(tx);
    }

    /** Returns those of the jobs that have ended as children, and whose parents have no record of that yet. */
    public List<EndedChild> endedChildren(Collection<Long> jobs) {
        return sql.query(
                ENDED_CHILDREN,
                row -> new EndedChild(row.number(1), row.number(2), row.text(3).strip(), row.integer(4) == 1),
                Sql.ids(jobs));
    }

    public void copyOutcomes(List<EndedChild> children) {
        sql.batch(COPY_OUTCOME, children, child -> new @Nullable Object[] {
            child.status(), child.id(), child.id(), child.deleted() ? DELETED : null, child.id(), child.id()
        });
    }

    /** Returns some of the jobs' children that have not ended and have not been cancelled. */
    public List<Long> childrenToCancel(List<Long> parents, int limit) {
        return sql.numbers(TO_CANCEL, Sql.ids(parents), limit);
    }

    /** Returns those of the jobs' children that have ended, and may have left children of their own. */
    public List<Long> endedWorkflowsAmongChildren(List<Long> parents) {
        return sql.numbers(ENDED_WORKFLOWS, Sql.ids(parents));
    }

    /** Returns those of the jobs that wait at a call of their workflow. */
    public List<Parked> parked(Collection<Long> jobs) {
        return sql.query(PARKED, this::readParked, Sql.ids(jobs));
    }

    /** Only a workflow's first wait has to make its row. */
    public void setWaits(Map<Long, Outcome.Parked> waits) {
        if (IntStream.of(updateWaits(waits)).anyMatch(count -> count != 1)) {
            new WorkflowRepository(tx).create(waits.keySet());
            updateWaits(waits);
        }
    }

    public void waitForAllChildren(List<Long> jobs) {
        new WorkflowRepository(tx).create(jobs);
        sql.update(
                "update {rowcall_workflow by id} set waits_for = null, awaited = null, takes = null, wake_at = null where job_id {in ?}",
                Sql.ids(jobs));
    }

    /** For workflows whose awaited child has ended while others go on. */
    public void wakeWhenAllowed(List<Long> jobs) {
        sql.update(WAKE_WHEN_ALLOWED, Sql.ids(jobs));
    }

    /** Returns some of the jobs whose time to wake has come. One that was woken earlier may be among them. */
    public List<Long> due(int limit) {
        return sql.numbers(
                "select job_id from {rowcall_workflow by due} where wake_at <= {now} order by wake_at limit ?", limit);
    }

    public void clearIfDue(Collection<Long> jobs) {
        sql.update(
                "update {rowcall_workflow by id} set wake_at = null where job_id {in ?} and wake_at <= {now}",
                Sql.ids(jobs));
    }

    /** It must be the transaction's last statement. */
    public Optional<Duration> untilNext() {
        sql.commitWithNext();
        return sql.first(
                "select {now}, wake_at from {rowcall_workflow by due} where wake_at is not null order by wake_at limit 1",
                row -> Duration.between(row.time(1), row.time(2)));
    }

    /** With no stage, it cannot be retried. */
    public void retryIn(long job, @Nullable Stage stage) {
        new WorkflowRepository(tx).create(List.of(job));
        sql.update(
                "update {rowcall_workflow} set retry_stage = ?, undone = ? where job_id = ?",
                stage == null ? null : stage.name(),
                stage == null,
                job);
    }

    public AfterEnd afterEnd(long job) {
        Function<Sql, Optional<AfterEnd>> read = on -> on.first(
                "select retry_stage, undone from {rowcall_workflow} where job_id = ?",
                row -> new AfterEnd(row.textOrNull(1), row.flag(2)),
                job);
        return sql.latest().committed(read).orElseGet(() -> read.apply(sql)).orElse(new AfterEnd(null, false));
    }

    /** Puts an ended workflow in the stage in which it goes on. Returns false if it cannot. */
    public boolean prepareRetry(long job) {
        AfterEnd next = afterEnd(job);
        if (next.stage() != null) {
            sql.update("update {rowcall_job by id} set stage = ? where id = ?", next.stage(), job);
            sql.update("update {rowcall_workflow} set retry_stage = null where job_id = ?", job);
        }
        return !next.undone();
    }

    public JobSteps describe(long job, boolean hasRecords) {
        List<UntakenSignal> signals = SignalRepository.of(tx).of(job);
        if (!hasRecords) {
            return JobSteps.none(signals);
        }
        List<StepInfo> steps = List.copyOf(StepRepository.of(tx).from(job, 0, 0));
        Optional<Parked> parked = parked(List.of(job)).stream().findFirst();
        // The last, since a child's wait with a deadline has the child's name too.
        Optional<StepInfo> wait = parked.flatMap(now -> steps.stream()
                .filter(step -> step.state() == StepInfo.State.WAITING
                        && (now.waitsFor() == null
                                ? step.childId().isPresent()
                                : step.name().equals(now.waitsFor())))
                .reduce((first, later) -> now.waitsFor() == null ? first : later));
        WorkflowRepository.Standing standing = new WorkflowRepository(tx).of(job);
        return new JobSteps(
                steps,
                wait,
                parked.map(Parked::awaited).orElse(List.of()),
                signals,
                standing.round(),
                Optional.ofNullable(standing.state()));
    }

    /** See {@link Outcome.Parked}. It is of the job's latest wait. */
    public Map<String, String> takes(long job) {
        return sql.first(
                        "select takes from {rowcall_workflow} where job_id = ? and takes is not null",
                        row -> row.text(1),
                        job)
                .map(json -> JsonMapper.shared().readValue(json, new TypeReference<Map<String, String>>() {}))
                .orElse(Map.of());
    }

    /** For the test kit: brings each end of a wait that is still to come forward by so much. */
    public void bringForward(Duration time) {
        sql.update(
                "update {rowcall_step} set due_at = {due_at + ? ms} where step_state = 'WAITING' and due_at > {now}",
                -time.toMillis() - 1);
        sql.update(
                "update {rowcall_workflow} set wake_at = {wake_at + ? ms} where wake_at > {now}", -time.toMillis() - 1);
    }

    private int[] updateWaits(Map<Long, Outcome.Parked> waits) {
        return sql.batch(
                "update {rowcall_workflow} set waits_for = ?, wake_at = ?, wake_after = ?, awaited = ?, takes = ? where job_id = ?",
                waits.entrySet(),
                wait -> new @Nullable Object[] {
                    wait.getValue().waitsFor(),
                    wait.getValue().until(),
                    wait.getValue().wakeAfter(),
                    asJson(wait.getValue().awaited()),
                    asJson(wait.getValue().takes()),
                    wait.getKey()
                });
    }

    private Parked readParked(ResultRow row) throws SQLException {
        long job = row.number(1);
        boolean forSignals = "SIGNAL".equals(row.textOrNull(7));
        if (row.textOrNull(6) == null) {
            return new Parked(
                    job,
                    row.textOrNull(2),
                    forSignals && row.integer(3) == 1,
                    row.integer(4) == 1,
                    row.integer(5) == 1,
                    List.of());
        }
        List<String> race = List.of(JsonMapper.shared().readValue(row.text(6), String[].class));
        boolean won = sql.exists(forSignals ? ANY_SIGNAL : ANY_ENDED, job, Sql.texts(race));
        return new Parked(job, row.text(2), forSignals && won, !forSignals && won, row.integer(5) == 1, race);
    }

    private @Nullable String asJson(Object some) {
        return ObjectUtils.isEmpty(some)
                ? null
                : sql.encoding().escapeJson(JsonMapper.shared().writeValueAsString(some));
    }
}
