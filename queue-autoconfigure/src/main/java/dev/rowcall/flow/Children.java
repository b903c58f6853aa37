package dev.rowcall.flow;

import dev.rowcall.JobOptions;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.StepRepository;
import dev.rowcall.store.Transaction;
import java.util.List;
import java.util.Optional;
import org.springframework.util.Assert;

/** Enqueues the children of workflows. */
public final class Children {

    private final Enqueuer enqueuer;
    private final Submissions submissions;
    private final Retries retries;
    private final Successors successors;

    Children(Enqueuer enqueuer, Submissions submissions, Retries retries, Successors successors) {
        this.successors = successors;
        this.enqueuer = enqueuer;
        this.submissions = submissions;
        this.retries = retries;
    }

    /** Throws {@link IllegalArgumentException} for what no child can have. */
    public NewJob prepare(String queue, Object payload, JobOptions options, Optional<String> parentsPartition) {
        Assert.notNull(options, "The options are null. Pass JobOptions.defaults()");
        NewJob child = enqueuer.prepare(
                queue,
                payload,
                options.partition()
                        .or(() -> parentsPartition)
                        .map(options::withPartition)
                        .orElse(options));
        Submissions.refuseFollowUp(child.options());
        Assert.isTrue(
                child.uniqueKey() == null,
                "A child cannot have a unique key or be debounced, since the key's holder might belong to another workflow");
        return child;
    }

    /** Returns its id. */
    public long start(Transaction tx, long parent, String queue, NewJob child) {
        long id = submissions.store(tx, queue, List.of(child)).get(0);
        StepRepository.of(tx).adopt(id, parent);
        return id;
    }

    /** For a child whose record waits again. If it cannot be retried, the to-do row has its outcome copied once more. */
    public void retry(Transaction tx, long child) {
        retries.retry(tx, child);
        successors.workflows().add(tx, List.of(child));
    }
}
