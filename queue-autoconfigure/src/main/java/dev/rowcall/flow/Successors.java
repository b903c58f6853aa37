package dev.rowcall.flow;

import dev.rowcall.engine.Links;
import dev.rowcall.engine.Task;
import dev.rowcall.store.Database;
import java.util.List;

/** Lets the jobs go that were waiting for one that has ended. Keys and groups have a task each, so neither can stop the other. */
final class Successors {
    private final SuccessorTask<OrderKeys.Key> keys;
    private final SuccessorTask<Long> groups;

    Successors(Database database, OrderKeys orderKeys, Groups groups, boolean sweeps) {
        this.keys = new SuccessorTask<>("order-keys", database, orderKeys, sweeps);
        this.groups = new SuccessorTask<>("groups", database, groups, sweeps);
    }

    List<Task> tasks() {
        return List.of(keys.task(), groups.task());
    }

    /** Returns at once. It does no harm if the job has not ended after all. */
    void after(Links job) {
        if (job.orderKey() != null) {
            keys.lookAt(new OrderKeys.Key(job.queue(), job.orderKey()));
        }
        if (job.group() != null) {
            groups.lookAt(job.group());
        }
    }

    void sweepEverything() {
        groups.sweepEverything();
        keys.sweepEverything();
    }
}
