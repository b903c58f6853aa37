package dev.rowcall.flow;

import dev.rowcall.GroupInfo;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.TodoList;
import dev.rowcall.store.GroupRepository;
import dev.rowcall.store.JobRepository;
import dev.rowcall.store.JobStatusRepository;
import dev.rowcall.store.Place;
import dev.rowcall.store.Transaction;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Finishes groups of jobs. No counter is kept: a group has finished when it has no unfinished job, and the one transaction that
 * records this also lets its follow-up run.
 */
final class Groups {

    private final Consumer<Hint> announcer;

    Groups(Consumer<Hint> announcer) {
        this.announcer = announcer;
    }

    /** Returns the groups that another transaction holds, or whose follow-up it holds. */
    List<Long> promote(Transaction tx, Set<String> groups) {
        List<Long> over = groups.isEmpty() ? List.of() : new GroupRepository(tx).over(TodoList.ids(groups));
        Set<Long> locked = new GroupRepository(tx).tryLock(over);
        return over.stream()
                .filter(id -> locked.contains(id) || !finish(tx, id))
                .toList();
    }

    /** Returns false if another transaction holds its follow-up. */
    private boolean finish(Transaction tx, long id) {
        GroupInfo group = new GroupRepository(tx).find(id).orElse(null);
        if (group == null || group.unfinished() > 0) {
            return true;
        }
        List<Long> followUp = group.followUpId().stream().toList();
        if (!new JobRepository(tx).tryLock(followUp).isEmpty()) {
            return false;
        }
        if (new GroupRepository(tx).finishIfOpen(group)
                && new JobStatusRepository(tx).promote(followUp, Place.WaitReason.GROUP)) {
            tx.announceAfterCommit(new JobRepository(tx).hints(followUp), announcer);
        }
        return true;
    }
}
