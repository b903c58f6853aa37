package dev.rowcall.admin.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives jobs another queue. The conditions are those of {@code Feature.beforeMove}. */
public final class QueueMoveRepository extends Repository {

    private static final String NOT_CLAIMED = "'WAITING', 'READY', 'DONE', 'FAILED', 'CANCELLED'";

    public QueueMoveRepository(Transaction tx) {
        super(tx);
    }

    /** In one statement, so that no job escapes it by changing its status. */
    public long moveUnlessClaimed(String from, String to, List<String> conditions) {
        return sql.update(
                "update {rowcall_job by resting} set queue = ? where status in (" + NOT_CLAIMED + ") and "
                        + ofQueue(conditions),
                Stream.concat(Stream.of(to), Collections.nCopies(conditions.size() + 1, from).stream())
                        .toArray());
    }

    /** A job that has never been claimed may have been enqueued since, and can stay. */
    public boolean isAnyLeftBehind(String from, List<String> conditions) {
        String query = "select 1 from {rowcall_job by resting} where status in ('PROCESSING', " + NOT_CLAIMED
                + ") and claimed_at is not null and " + ofQueue(conditions);
        // With a lock, it reads the rows as they are now, whatever the caller's snapshot.
        return sql.exists(
                query + " limit 1 {for update}",
                Collections.nCopies(conditions.size() + 1, from).toArray());
    }

    private static String ofQueue(List<String> conditions) {
        return conditions.stream().map(" and "::concat).collect(Collectors.joining("", "queue = ?", ""));
    }
}
