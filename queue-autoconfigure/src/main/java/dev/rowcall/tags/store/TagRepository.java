package dev.rowcall.tags.store;

import dev.rowcall.job.store.ErasedJob;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.payload.StoredTags;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Slices;
import dev.rowcall.store.jdbc.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rows of {@code rowcall_tag}, and the jobs that they lead to. */
public final class TagRepository extends Repository {

    public static final FeatureTables TABLES =
            new FeatureTables(List.of("rowcall_tag by id"), List.of(), List.of(), List.of());

    private static final int IDS_PER_QUERY = 1_000;
    private static final String ADD = "insert into {rowcall_tag} (job_id, tag) values (?, ?) {or lock by tag}";
    private static final String HAVING = """
            select id, queue, unique_key, order_key, status from {rowcall_job by id}
            where id {in ?} and headers like ? escape '!'
            """;
    private static final String BLANK = """
            update {rowcall_job by id}
            set payload = 'null', headers = null, trace = null, last_error = null, result_json = null, unique_key = null,
                unique_scope = null, order_key = null, turn = null, partition_key = null
            where id {in ?}
            """;

    public TagRepository(Transaction tx) {
        super(tx);
    }

    public void add(Map<Long, Set<String>> tagsByJob) {
        List<Object[]> rows = tagsByJob.entrySet().stream()
                .flatMap(job -> job.getValue().stream().map(tag -> new Object[] {job.getKey(), tag}))
                .toList();
        if (tx.isOn(Dialect.Family.STANDARD)) {
            rows.forEach(row -> sql.insertIfAbsent(ADD, row));
        } else {
            sql.batch(ADD, rows, row -> row);
        }
    }

    public Map<Long, String> headersOf(Collection<Long> jobs) {
        Map<Long, String> headers = new HashMap<>();
        Slices.of(List.copyOf(jobs), IDS_PER_QUERY)
                .forEach(some -> sql.forEach(
                        "select id, headers from {rowcall_job by id} where id {in ?} and headers is not null",
                        row -> headers.put(row.number(1), row.text(2)),
                        Sql.ids(some)));
        return headers;
    }

    /** The highest first. */
    public List<Long> jobs(String tag, long beforeId, int limit) {
        return sql.numbers(
                "select job_id from {rowcall_tag by by_name} where tag = ? and job_id < ? order by {fixed tag desc,} job_id desc limit ?",
                tag,
                beforeId,
                limit);
    }

    /** Those of the jobs that exist, and do have the tag. In a caller's transaction it locks them. */
    public List<ErasedJob> having(String tag, List<Long> jobs) {
        return sql.query(
                sql.isOwn() ? HAVING : HAVING + " {for update}",
                row -> new ErasedJob(
                        row.number(1),
                        row.text(2),
                        row.textOrNull(3),
                        row.textOrNull(4),
                        Set.of("DONE", "FAILED", "CANCELLED").contains(row.text(5))),
                Sql.ids(jobs),
                containing(StoredTags.marking(tag)));
    }

    /** For those of the jobs that are still there. */
    public void blank(List<Long> jobs) {
        sql.update(BLANK, Sql.ids(new JobRepository(tx).ends(jobs).keySet()));
    }

    public void remove(String tag, List<Long> jobs) {
        List<Long> left = sql.numbers(
                "select job_id from {rowcall_tag by id} where job_id {in ?} and tag = ?", Sql.ids(jobs), tag);
        sql.update("{delete from rowcall_tag by id} where job_id {in ?} and tag = ?", Sql.ids(left), tag);
    }
}
