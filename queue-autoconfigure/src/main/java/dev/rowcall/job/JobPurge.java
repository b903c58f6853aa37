package dev.rowcall.job;

import dev.rowcall.JobStatus;
import dev.rowcall.store.Database;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Deletes jobs whose retention has passed, a bounded batch to a transaction. */
public final class JobPurge {

    static final int BATCH = 5_000;
    static final Set<JobStatus> ENDED = EnumSet.of(JobStatus.DONE, JobStatus.FAILED, JobStatus.CANCELLED);

    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private static final String EXPIRED = """
            select j.id from RowcallJob j where j.queue in :queues and j.status = '%s' and j.statusDate <= :before
            """;

    private final Database database;
    private final Map<JobStatus, Duration> retentions = new EnumMap<>(JobStatus.class);

    public JobPurge(Database database, Duration retention, @Nullable Duration failedRetention) {
        this.database = database;
        retentions.put(JobStatus.DONE, retention);
        retentions.put(JobStatus.CANCELLED, retention);
        if (failedRetention != null) {
            retentions.put(JobStatus.FAILED, failedRetention);
        }
    }

    /** The pause between rounds for a retention: a short one is looked after often, and any other once a minute. */
    public static Duration pauseFor(Duration retention) {
        return retention.isZero() || retention.compareTo(LONGEST_PAUSE) > 0
                ? LONGEST_PAUSE
                : Collections.max(List.of(retention, SHORTEST_PAUSE));
    }

    public Duration runOnce() {
        boolean more = database.inEngineTransaction(tx -> {
            Set<String> queues = database.dialect().jobQueues(tx);
            return !queues.isEmpty()
                    && retentions.entrySet().stream()
                            .map(rule -> deleteBatch(tx, database.dialect(), queues, rule.getKey(), rule.getValue()))
                            .toList()
                            .contains(BATCH);
        });
        return more
                ? Duration.ofMillis(10)
                : Collections.min(
                        retentions.values().stream().map(JobPurge::pauseFor).toList());
    }

    static int deleteBatch(Tx tx, Dialect dialect, Set<String> queues, JobStatus status, Duration age) {
        long[] ids = tx.jpa()
                .createQuery(EXPIRED.formatted(status), Long.class)
                .setParameter("queues", queues)
                .setParameter("before", tx.now().minus(age))
                .setMaxResults(BATCH)
                .getResultStream()
                .mapToLong(Long::longValue)
                .toArray();
        // The status again, since the job may have been retried in between.
        String delete =
                "delete from %s where %s and status = ?".formatted(tx.table("rowcall_job"), dialect.isOneOf("id"));
        return ids.length == 0 ? 0 : tx.update(delete, ids, status.name());
    }
}
