package dev.rowcall.flow;

import dev.rowcall.job.TodoList;
import java.util.List;

/** What the test kit does in place of the background tasks. All of it runs on the calling thread, and in its transaction. */
public final class ManualFlow {

    private static final int MOST_ROUNDS = 1_000;

    private final Successors successors;
    private final Expiries expiries;
    private final Schedules schedules;

    ManualFlow(Successors successors, Expiries expiries, Schedules schedules) {
        this.successors = successors;
        this.expiries = expiries;
        this.schedules = schedules;
    }

    /** Cancels the jobs that have expired, and lets every job go that has nothing left to wait for. */
    public void catchUp() {
        successors.waits().catchUp();
        List<TodoList> lists =
                List.of(expiries.reminders(), successors.workflows(), successors.groups(), successors.keys());
        // A cancel goes down one generation of children each time.
        for (int round = 0; round < MOST_ROUNDS && lists.stream().anyMatch(TodoList::runInCallersTransaction); ) {
            round++;
        }
    }

    /** Moves the clock on, and does what has come due. */
    public void passTime(Runnable moveClock) {
        schedules.storeExpected();
        moveClock.run();

        catchUp();
        schedules.fireInCallersTransaction();
    }

    /** After the clock has gone back. */
    public void restartSchedules() {
        schedules.restartAll();
    }
}
