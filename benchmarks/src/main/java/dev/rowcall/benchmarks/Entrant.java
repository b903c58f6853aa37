package dev.rowcall.benchmarks;

import java.util.List;
import java.util.stream.Stream;

/** A contender as the benchmark sees it from outside. */
enum Entrant {
    ROWCALL("Rowcall", 200_000, 600_000, Entrant.UNFINISHED_ROWCALL_JOBS),
    /** Another build of Rowcall. */
    BASELINE("Baseline", 200_000, 600_000, Entrant.UNFINISHED_ROWCALL_JOBS),
    LIMIT("Bare JDBC loop", 200_000, 400_000, Entrant.UNFINISHED_ROWCALL_JOBS),
    GRAPHILE("Graphile Worker", 200_000, 300_000, "select 1 from graphile_worker._private_jobs"),
    DB_SCHEDULER("db-scheduler", 200_000, 100_000, "select 1 from scheduled_tasks"),
    JOBRUNR("JobRunr", 15_000, 12_000, "select 1 from jobrunr_jobs where state in ('ENQUEUED', 'PROCESSING')"),
    QUARTZ("Quartz", 3_000, 2_500, "select 1 from qrtz_triggers"),
    /** It runs only workflows. */
    DBOS("DBOS Transact", 10_000, 30_000, "select 1 from dbos.workflow_status where status <> 'SUCCESS'"),
    /** It only sends events to a broker. */
    MODULITH("Spring Modulith", 0, 0, "select 1 from event_publication");

    private static final String UNFINISHED_ROWCALL_JOBS =
            "select 1 from rowcall_job where status = 'PROCESSING' union all select 1 from rowcall_job where status = 'READY' and run_at <= now() and coalesce(partition_key, '') not like 'paused-%'";

    final String title;

    /** The size of its drain. The slowest get less, which spares time and does them no harm. */
    final int jobs;

    /** The jobs of its warm-up: 10 to 20 seconds of work. */
    final int warmUp;

    /** A query that has a row until every outcome is committed. */
    final String unfinished;

    Entrant(String title, int jobs, int warmUp, String unfinished) {
        this.warmUp = warmUp;
        this.title = title;
        this.jobs = jobs;
        this.unfinished = unfinished;
    }

    /** The builds of Rowcall, and then these peers. */
    static List<Entrant> rowcallAnd(Entrant... peers) {
        return Stream.concat(Stream.of(ROWCALL, BASELINE), Stream.of(peers)).toList();
    }

    boolean runsOn(Product product) {
        return product == Product.POSTGRESQL || isRowcall() || this == DB_SCHEDULER || this == LIMIT;
    }

    boolean isRowcall() {
        return this == ROWCALL || this == BASELINE;
    }
}
