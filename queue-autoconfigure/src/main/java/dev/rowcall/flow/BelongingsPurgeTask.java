package dev.rowcall.flow;

import dev.rowcall.store.BelongingsRepository;
import dev.rowcall.store.BelongingsRepository.Belongings;
import dev.rowcall.store.Database;
import dev.rowcall.task.Task;
import java.time.Duration;

/** Deletes one table's rows of jobs that are gone, whoever deleted those. It hurries while it finds any. */
final class BelongingsPurgeTask {

    private static final Duration WHILE_DELETING = Duration.ofMillis(10);
    private static final Duration WHILE_LOOKING = Duration.ofSeconds(1);

    private final Database database;
    private final Belongings rows;
    private long lastJob;

    BelongingsPurgeTask(Database database, Belongings rows) {
        this.database = database;
        this.rows = rows;
    }

    Duration runOnce() {
        BelongingsRepository.Swept swept =
                database.inEngineTransaction(tx -> new BelongingsRepository(tx).sweep(rows, lastJob));
        lastJob = swept.lastJob();
        return lastJob == 0 ? Task.UNTIL_WOKEN : swept.deletedAny() ? WHILE_DELETING : WHILE_LOOKING;
    }
}
