package dev.rowcall.flow;

import dev.rowcall.engine.Task;
import dev.rowcall.store.AttemptRepository;
import dev.rowcall.store.Database;
import java.time.Duration;

/**
 * Deletes the history of jobs that are gone, whoever deleted them, and keeps that of the others to its bound. A foreign key
 * would slow down the delete of every job.
 */
final class HistoryPurgeTask {

    private static final Duration WHILE_DELETING = Duration.ofMillis(10);
    private static final Duration WHILE_LOOKING = Duration.ofSeconds(1);

    private final Database database;
    private long lastJob;

    HistoryPurgeTask(Database database) {
        this.database = database;
    }

    Duration runOnce() {
        AttemptRepository.Swept swept =
                database.inEngineTransaction(tx -> tx.attempts().sweep(lastJob));
        lastJob = swept.lastJob();
        return lastJob == 0 ? Task.UNTIL_WOKEN : swept.deletedAny() ? WHILE_DELETING : WHILE_LOOKING;
    }
}
