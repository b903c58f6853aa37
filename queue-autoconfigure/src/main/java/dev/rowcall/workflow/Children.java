package dev.rowcall.workflow;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.Attempt;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.JobChanges;
import dev.rowcall.job.TodoList;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.payload.StoredTags;
import dev.rowcall.store.Transaction;
import dev.rowcall.workflow.store.StepRepository;
import java.util.List;
import org.springframework.util.Assert;

/** Enqueues the children of workflows. */
record Children(Enqueuer enqueuer, JobChanges changes, TodoList todos) {

    /** Throws {@link IllegalArgumentException} for what no child can have. */
    NewJob prepare(String queue, Object payload, JobOptions options, Attempt parent) {
        Assert.notNull(options, "The options are null. Pass JobOptions.defaults()");
        JobOptions inheriting = options.partition()
                .or(parent::partition)
                .map(options::withPartition)
                .orElse(options);
        NewJob child = enqueuer.prepare(
                queue, payload, StoredTags.added(inheriting, parent.content().tags()));
        Enqueuer.refuseFollowUp(child.options());
        Assert.isTrue(
                child.uniqueKey() == null,
                "A child cannot have a unique key or be debounced, since the key's holder might belong to another workflow");
        return child;
    }

    /** Returns its id. */
    long start(Transaction tx, long parent, String queue, NewJob child) {
        long id = enqueuer.store(tx, queue, List.of(child)).get(0);
        StepRepository.of(tx).adopt(id, parent);
        return id;
    }

    /** For a child whose record waits again. If it cannot be retried, the to-do row has its outcome copied once more. */
    void retry(Transaction tx, long child) {
        changes.retry(tx, child);
        todos.add(tx, List.of(child));
    }
}
