package dev.rowcall.engine.port;

import dev.rowcall.task.Task;
import java.time.Duration;

/**
 * Which of a node's databases something belongs to.
 *
 * @param server equal for databases that share their connections
 * @param main whether it is the application's own, and not one that was registered
 */
public record DatabaseRef(String name, Object server, boolean main) {

    public static final DatabaseRef MAIN = new DatabaseRef("main", "", true);

    /**
     * The pause of a task that has found nothing, and would look again. Only the main database's tasks do that by
     * themselves. Those of the others are woken in turns, so that idle statements do not grow with their number.
     */
    public Duration idlePause(Duration usual) {
        return main ? usual : Task.UNTIL_WOKEN;
    }

    /** What follows a job's or a task's name in the log. */
    public String label() {
        return main ? "" : " in database " + name;
    }
}
