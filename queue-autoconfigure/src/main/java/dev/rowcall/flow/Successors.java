package dev.rowcall.flow;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.job.TodoList;
import dev.rowcall.store.Database;
import dev.rowcall.store.JobRepository;
import dev.rowcall.store.JobStatusRepository;
import dev.rowcall.store.StoppingRepository;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Lets the jobs go that were waiting for one that has ended. The transaction that ends a job either does that itself or leaves
 * a note, so no crash can come between the two. Keys, groups and workflows have a task each for the notes, so none can stop another.
 */
final class Successors {

    private final OrderKeys orderKeys;
    private final WorkflowWaits waits;
    private final TodoList keyTask;
    private final TodoList groupTask;
    private final TodoList workflowTask;

    Successors(Database database, Consumer<Hint> announcer) {
        this.orderKeys = new OrderKeys(database, announcer);
        this.keyTask = new TodoList(database, "ORDER_KEY", "order-keys", orderKeys::promote);
        this.groupTask = new TodoList(database, "GROUP", "groups", new Groups(announcer)::promote);
        this.waits = new WorkflowWaits(database, announcer, this::cancel);
        this.workflowTask = waits.todos();
    }

    Task keyCheck() {
        return new Task("order-key-check", orderKeys::checkPage);
    }

    OrderKeys orderKeys() {
        return orderKeys;
    }

    WorkflowWaits waits() {
        return waits;
    }

    Task timers() {
        return waits.timers();
    }

    Task unseenSignals() {
        return waits.unseenSignals();
    }

    TodoList keys() {
        return keyTask;
    }

    TodoList groups() {
        return groupTask;
    }

    TodoList workflows() {
        return workflowTask;
    }

    /** Cancels the jobs, and sees to what follows. Returns how many it changed. */
    int cancel(Transaction tx, List<Long> ids) {
        int changed = new JobStatusRepository(tx).cancelIfUnfinished(ids);
        if (changed > 0) {
            follow(tx, new JobRepository(tx).linkedAmongCancelled(ids));
            new StoppingRepository(tx).add(ids);
        }
        return changed;
    }

    /** Call it in the transaction that has ended the jobs. It does no harm if one has not ended after all. */
    void follow(Transaction tx, List<LinkedJob> jobs) {
        // First, since such a job keeps its keys and its group open.
        waits.follow(tx, jobs);
        orderKeys.leaveLines(tx, jobs);
        Set<String> keys = jobs.stream()
                .filter(job -> job.orderKey() != null)
                .map(job -> OrderKeys.subject(job.queue(), job.orderKey()))
                .collect(Collectors.toSet());
        // The isolation of an application's transaction might hide the next job.
        keyTask.add(tx, tx.passesOverLockedRows() ? orderKeys.promote(tx, keys) : keys);
        // Two transactions that end a group's last jobs each see the other's job unfinished.
        groupTask.add(
                tx,
                jobs.stream()
                        .map(LinkedJob::group)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList());
    }
}
