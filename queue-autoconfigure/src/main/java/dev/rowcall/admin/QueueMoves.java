package dev.rowcall.admin;

import dev.rowcall.admin.store.QueueMoveRepository;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.Jobs;
import dev.rowcall.store.Transaction;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.util.Assert;

/** Moves a queue's jobs to another. */
public record QueueMoves(Jobs jobs) {

    public long moveQueue(String from, String to) {
        Stream.of(from, to).forEach(jobs.enqueuer()::checkQueue);
        Assert.isTrue(!from.equals(to), "The two queues are the same");
        return jobs.database().write(tx -> {
            try {
                return tx.requireLatestReads("A move").allOrNothing(() -> move(tx, from, to));
            } catch (DuplicateKeyException taken) {
                throw new IllegalStateException(
                        "Nothing was moved, because both queues have an unfinished job with one key. Cancel one of them, or try again once it has ended",
                        taken);
            }
        });
    }

    private long move(Transaction tx, String from, String to) {
        List<String> conditions = jobs.features()
                .all()
                .flatMap(feature -> feature.beforeMove(tx, from, to).stream())
                .toList();
        long moved = new QueueMoveRepository(tx).moveUnlessClaimed(from, to, conditions);
        // Only now, since a claim may have come first.
        Assert.state(
                !new QueueMoveRepository(tx).isAnyLeftBehind(from, conditions),
                () ->
                        "Nothing was moved, because jobs of '%s' are running. Pause it, and try again once they have ended"
                                .formatted(from));
        jobs.features().all().forEach(feature -> feature.afterMove(tx, from, to));
        tx.announceAfterCommit(List.of(Hint.toSearch(to)), jobs.engine()::announce);
        return moved;
    }
}
