package dev.rowcall.job.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.util.StringUtils;

/** Finds the rows that belong to jobs which are gone. A foreign key would slow down the delete of every job. */
public final class DetailsRepository extends Repository {

    private static final String HISTORY = "rowcall_attempt by of_job";

    /** Those of a plain job. */
    public static final FeatureTables TABLES = new FeatureTables(
            List.of(HISTORY, "rowcall_progress by id"),
            List.of("rowcall_job", "rowcall_lease", "rowcall_todo"),
            List.of(),
            List.of());

    private static final int ROWS_PER_SWEEP = 5_000;

    /**
     * How far a sweep has come.
     *
     * @param lastJob 0 after the last page
     */
    public record Swept(long lastJob, boolean deletedAny) {}

    public DetailsRepository(Transaction tx) {
        super(tx);
    }

    /** For the jobs of the next page of rows, deletes the rows of those that are gone, and the history that the others have too much of.
     *
     * @param deleting deletes the rows of the jobs that are gone, and returns how many
     */
    public Swept sweep(String table, long afterJob, ToIntFunction<Set<Long>> deleting) {
        List<Long> page = sql.numbers(
                "select job_id from {" + table + "} where job_id > ? order by job_id limit ?",
                afterJob,
                ROWS_PER_SWEEP);
        if (page.isEmpty()) {
            return new Swept(0, false);
        }
        Set<Long> gone = new HashSet<>(page);
        sql.numbers("select id from {rowcall_job by id} where id {in ?}", Sql.ids(gone))
                .forEach(gone::remove);
        int deleted = gone.isEmpty() ? 0 : deleting.applyAsInt(gone);
        if (table.equals(HISTORY)) {
            deleted += new AttemptRepository(tx).trim(page);
        }
        return new Swept(page.size() < ROWS_PER_SWEEP ? 0 : page.get(ROWS_PER_SWEEP - 1), deleted > 0);
    }

    /** It looks first in a caller's transaction, where InnoDB would lock the gap of each row that is absent. */
    public int delete(List<String> tables, Collection<Long> jobs) {
        int deleted = 0;
        for (String table : jobs.isEmpty() ? List.<String>of() : tables) {
            Collection<Long> having = sql.isOwn()
                    ? jobs
                    : sql.latest().numbers("select job_id from {" + table + "} where job_id {in ?}", Sql.ids(jobs));
            deleted += having.isEmpty()
                    ? 0
                    : sql.update("{delete from " + table + "} where job_id {in ?}", Sql.ids(having));
        }
        return deleted;
    }

    /**
     * Returns those of these tables, each perhaps with a condition, that have a row. It is one statement, which reads a row of each at most.
     * Each parameter is the horizon in milliseconds. */
    public Set<String> withRows(List<String> tables, Duration horizon) {
        String query = IntStream.range(0, tables.size())
                .mapToObj(place ->
                        "select %d from (select 1 as one from %s limit 1) found".formatted(place, tables.get(place)))
                .collect(Collectors.joining(" union all "));
        Object[] horizons = Collections.nCopies(StringUtils.countOccurrencesOf(query, "?"), horizon.toMillis())
                .toArray();
        return Set.copyOf(sql.query(query, row -> tables.get(row.integer(1)), horizons));
    }
}
