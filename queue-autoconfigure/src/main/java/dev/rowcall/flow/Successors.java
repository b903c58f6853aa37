package dev.rowcall.flow;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Links;
import dev.rowcall.store.Database;
import dev.rowcall.store.JobRepository;
import dev.rowcall.store.JobStatusRepository;
import dev.rowcall.store.StoppingRepository;
import dev.rowcall.store.SuccessorRepository;
import dev.rowcall.store.Transaction;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Lets the jobs go that were waiting for one that has ended. The transaction that ends a job either does that itself or leaves
 * a note, so no crash can come between the two. Keys, groups and workflows have a task each for the notes, so none can stop another.
 */
final class Successors {

    private final OrderKeys orderKeys;
    private final SuccessorTask keyTask;
    private final SuccessorTask groupTask;
    private final SuccessorTask workflowTask;

    Successors(Database database, Consumer<Hint> announcer) {
        this.orderKeys = new OrderKeys(announcer);
        this.keyTask =
                new SuccessorTask("order-keys", database, SuccessorRepository.Kind.ORDER_KEY, orderKeys::promote);
        this.groupTask =
                new SuccessorTask("groups", database, SuccessorRepository.Kind.GROUP, new Groups(announcer)::promote);
        this.workflowTask = new SuccessorTask(
                "workflows",
                database,
                SuccessorRepository.Kind.WORKFLOW,
                new WorkflowWaits(announcer, this::cancel)::promote);
    }

    SuccessorTask keys() {
        return keyTask;
    }

    SuccessorTask groups() {
        return groupTask;
    }

    SuccessorTask workflows() {
        return workflowTask;
    }

    /** Cancels the jobs, and sees to what follows. Returns how many it changed. */
    int cancel(Transaction tx, List<Long> ids) {
        int changed = new JobStatusRepository(tx).cancelIfUnfinished(ids);
        if (changed > 0) {
            follow(tx, new JobRepository(tx).linksOfCancelled(ids));
            new StoppingRepository(tx).giveUpKeys(ids);
        }
        return changed;
    }

    /** Call it in the transaction that has ended the jobs. It does no harm if one has not ended after all. */
    void follow(Transaction tx, List<Links> jobs) {
        // First, since such a job keeps its keys and its group open.
        new JobStatusRepository(tx)
                .undoFirstIfCancelled(jobs.stream()
                        .filter(Links::mayUndo)
                        .map(Links::job)
                        .filter(Objects::nonNull)
                        .toList());
        workflowTask.note(
                tx,
                jobs.stream()
                        .map(Links::job)
                        .filter(Objects::nonNull)
                        .map(Links::ofJob)
                        .toList());
        List<Links> keys = jobs.stream()
                .filter(job -> job.orderKey() != null)
                .map(job -> new Links(job.queue(), job.orderKey(), null))
                .distinct()
                .toList();
        // The isolation of an application's transaction might hide the next job.
        keyTask.note(tx, tx.passesOverLockedRows() ? orderKeys.promote(tx, keys) : keys);
        // Two transactions that end a group's last jobs each see the other's job unfinished.
        groupTask.note(
                tx,
                jobs.stream()
                        .filter(job -> job.group() != null)
                        .map(job -> new Links(job.queue(), null, job.group()))
                        .distinct()
                        .toList());
    }
}
