package dev.rowcall.flow;

import dev.rowcall.store.Database;
import dev.rowcall.store.ScanRepository;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Wakes the tasks that look after keys, groups, schedules and the like, for as long as there are any. So a node that has none
 * of them sends one small query now and then, and no more.
 */
final class StockTask {

    private static final Duration INTERVAL = Duration.ofSeconds(5);

    private record Keeper(ScanRepository.Stock stock, Task task, Duration within) {}

    private final Database database;
    private final List<Keeper> keepers = new ArrayList<>();
    private final Task task = new Task("stock", this::runOnce);

    StockTask(Database database) {
        this.database = database;
    }

    Task task() {
        return task;
    }

    /** While there is any of the stock, the task runs within this time of each look. Returns the task. */
    Task whileAny(ScanRepository.Stock stock, Duration within, Task keeper) {
        keepers.add(new Keeper(stock, keeper, within));
        return keeper;
    }

    Duration runOnce() {
        List<ScanRepository.Stock> found = List.of();
        try {
            found = database.inEngineTransaction(tx -> ScanRepository.of(tx).inStock());
            return INTERVAL;
        } catch (RuntimeException error) {
            // All are woken, so that a table which cannot be read stops only its own task. In an outage, each would
            // only fail too.
            found = database.dialect().isOutage(error) ? found : List.of(ScanRepository.Stock.values());
            throw error;
        } finally {
            for (Keeper keeper : keepers) {
                if (found.contains(keeper.stock())) {
                    keeper.task().runWithin(keeper.within());
                }
            }
        }
    }
}
