package dev.rowcall.flow;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Makes WAITING jobs READY, in their old place in the queue. */
final class WaitingJobs {

    private WaitingJobs() {}

    /**
     * Returns the jobs that were not locked by another transaction.
     *
     * @param condition SQL on the alias {@code j} that must still hold
     */
    static Set<Long> promote(Tx tx, Engine engine, long[] ids, String condition) {
        if (ids.length == 0) {
            return Set.of();
        }
        List<Object[]> locked = tx.lockSkippingLocked(
                tx.jpa()
                        .createQuery(
                                "select j.id, j.queue, j.lane, j.runAt from RowcallJob j where j.id in :ids",
                                Object[].class)
                        .setParameter("ids", LongStream.of(ids).boxed().toList()),
                ids.length);
        // The concatenation keeps a planner from preferring the status index to the primary key.
        tx.update(
                "update %s j set status = 'READY', status_date = %s where %s and j.status || '' = 'WAITING' and %s"
                        .formatted(tx.table("rowcall_job"), tx.dialect().now(), tx.isOneOf("j.id"), condition),
                (Object) locked.stream().mapToLong(job -> (Long) job[0]).toArray());
        Instant now = tx.now();
        for (Object[] job : locked) {
            Instant runAt = (Instant) job[3];
            Hint hint = new Hint(
                    (String) job[1], (Long) job[2], new Position(runAt, (Long) job[0]), Duration.between(now, runAt));
            tx.afterCommit(() -> engine.announce(hint));
        }
        return locked.stream().map(job -> (Long) job[0]).collect(Collectors.toSet());
    }
}
