package dev.rowcall.workflow.store;

import dev.rowcall.job.store.JobRepository;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code rowcall_workflow} says of a workflow apart from its wait. Whoever changes a row there has locked its job. */
public final class WorkflowRepository extends Repository {
    private static final String CREATE = "insert into {rowcall_workflow} (job_id) values (?) {or lock by job_id}";

    private static final String STILL_NEEDED = """
            select s.child_id from {rowcall_step s by of_child} where s.child_id {in ?} and (s.ended_at is null or s.value_json is not null)
              and (select 1 from {rowcall_job} where id = s.job_id%s) is not null
            """.formatted(JobRepository.UNFINISHED);

    /**
     * Where a workflow stands.
     *
     * @param revision rises when records that had ended are changed or deleted
     */
    public record Standing(
            long round, long revision, @Nullable String state) {
        public static final Standing FIRST = new Standing(1, 0, null);
    }

    public WorkflowRepository(Transaction tx) {
        super(tx);
    }

    /** For a job that has a stage. The row of any other is that of an earlier job with its id. */
    public Standing of(long job) {
        return sql.first(
                        "select round_number, revision, state_json from {rowcall_workflow} where job_id = ?",
                        row -> new Standing(row.number(1), row.number(2), row.textOrNull(3)),
                        job)
                .orElse(Standing.FIRST);
    }

    /** Those whose compensations have all run. */
    public Set<Long> undone(List<Long> jobs) {
        return Set.copyOf(sql.numbers(
                "select job_id from {rowcall_workflow by id} where job_id {in ?} and undone", Sql.ids(jobs)));
    }

    public void revise(long job) {
        create(List.of(job));
        sql.update("update {rowcall_workflow} set revision = revision + 1 where job_id = ?", job);
    }

    /** Those of these children whose parents still have a record of them. */
    public Set<Long> recorded(Collection<Long> children) {
        return Set.copyOf(sql.numbers(
                "select child_id from {rowcall_step by of_child} where child_id {in ?}", Sql.ids(children)));
    }

    /** Empties parents' copies of these children's outcomes, and returns those children whose result a parent may still replay. */
    public Set<Long> forgetOutcomesOf(Collection<Long> children) {
        Set<Long> needed = Set.copyOf(sql.numbers(STILL_NEEDED, Sql.ids(children)));
        Object others = Sql.ids(
                children.stream().filter(child -> !needed.contains(child)).toList());
        List<Long> parents =
                sql.numbers("select distinct job_id from {rowcall_step by of_child} where child_id {in ?}", others);
        if (!parents.isEmpty()) {
            sql.update(
                    "update {rowcall_step by of_child} set value_json = null, error = 'It was erased' where child_id {in ?}",
                    others);
            parents.stream().sorted().forEach(this::revise);
        }
        return needed;
    }

    public Optional<String> state(long job) {
        return sql.first("""
                select w.state_json from {rowcall_workflow} w join {rowcall_job} j on j.id = w.job_id
                where w.job_id = ? and w.state_json is not null and j.stage is not null""", row -> row.text(1), job);
    }

    public void setState(long job, String json) {
        create(List.of(job));
        sql.update("update {rowcall_workflow} set state_json = ? where job_id = ?", json, job);
    }

    /** For a claimed job. It gets all its attempts back, and goes behind the jobs that are due. */
    public void beginRound(long job, String payload) {
        create(List.of(job));
        sql.update(
                "update {rowcall_workflow} set round_number = round_number + 1, revision = revision + 1 where job_id = ?",
                job);
        sql.update("{delete from rowcall_step by id} where job_id = ?", job);
        new SignalIdRepository(tx).forgetOld(job);
        sql.update(
                "update {rowcall_job by id} set payload = ?, run_at = {now}, attempts = 1, crashes = 0 where id = ?",
                payload,
                job);
    }

    /** For those of the jobs that have no row yet. */
    void create(Collection<Long> jobs) {
        if (tx.isOn(Dialect.Family.STANDARD)) {
            jobs.forEach(job -> sql.insertIfAbsent(CREATE, job));
        } else {
            sql.batch(CREATE, jobs, job -> new Object[] {job});
        }
    }
}
