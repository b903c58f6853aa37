package dev.rowcall.flow;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.TodoList;
import dev.rowcall.store.JobRepository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.WaitRepository;
import dev.rowcall.store.WaitRepository.EndedChild;
import dev.rowcall.store.WaitRepository.Parked;
import dev.rowcall.store.jdbc.Slices;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Wakes parked workflows. A park, a signal and a child's end each leave a note when they commit. Whichever comes last, its note
 * finds both the wait and what ends it, so none of them needs a lock that another could wait for.
 */
final class WorkflowWaits {

    private static final int CHILDREN_PER_ROUND = 1_000;

    private final Consumer<Hint> announcer;
    private final BiConsumer<Transaction, List<Long>> cancel;

    WorkflowWaits(Consumer<Hint> announcer, BiConsumer<Transaction, List<Long>> cancel) {
        this.announcer = announcer;
        this.cancel = cancel;
    }

    /** Returns the jobs that it must come back to. */
    Set<Long> promote(Transaction tx, Set<String> subjects) {
        if (subjects.isEmpty()) {
            return Set.of();
        }
        List<Long> noted = TodoList.ids(subjects);
        List<EndedChild> children = new WaitRepository(tx).endedChildren(noted);
        Set<Long> workflows = new HashSet<>();
        children.forEach(child -> workflows.add(child.parent()));
        new WaitRepository(tx)
                .parked(noted).stream()
                        .filter(job -> isOver(job) || job.childEnded() || waitsForAll(job))
                        .forEach(job -> workflows.add(job.id()));
        if (workflows.isEmpty()) {
            return Set.of();
        }
        // Without the lock, two transactions that copy the last two children would each see the other's still open.
        Set<Long> later = new HashSet<>(new JobRepository(tx).tryLock(workflows));
        workflows.removeAll(later);
        children.stream().filter(child -> !workflows.contains(child.parent())).forEach(child -> later.add(child.id()));
        new WaitRepository(tx)
                .copyOutcomes(children.stream()
                        .filter(child -> workflows.contains(child.parent()))
                        .toList());
        List<Parked> parked = new WaitRepository(tx).parked(workflows);
        for (Parked job : parked) {
            if (waitsForAll(job) && !cancelChildren(tx, List.of(job.id()))) {
                later.add(job.id());
            }
        }
        new WaitRepository(tx)
                .wake(parked.stream()
                        .filter(job -> isOver(job) && !later.contains(job.id()))
                        .toList());
        new WaitRepository(tx)
                .wakeWhenAllowed(parked.stream()
                        .filter(job -> job.childEnded() && !isOver(job))
                        .toList());
        // Also for those that were due already, which claims have passed over meanwhile.
        tx.announceAfterCommit(new JobRepository(tx).hints(workflows), announcer);
        return later;
    }

    /** A child that is under way passes the cancel on by itself, and one that has ended cannot. Returns whether it has come to all. */
    private boolean cancelChildren(Transaction tx, List<Long> parents) {
        List<Long> children = new WaitRepository(tx).childrenToCancel(parents, CHILDREN_PER_ROUND);
        List<Long> ended = new WaitRepository(tx).endedWorkflowsAmongChildren(parents);
        Set<Long> held = new JobRepository(tx).tryLock(children);
        cancel.accept(
                tx, children.stream().filter(child -> !held.contains(child)).toList());
        boolean all = held.isEmpty() && children.size() < CHILDREN_PER_ROUND;
        for (List<Long> some : Slices.of(ended, CHILDREN_PER_ROUND)) {
            all &= cancelChildren(tx, some);
        }
        return all;
    }

    private static boolean isOver(Parked job) {
        return job.signalled() || ((job.childEnded() || waitsForAll(job)) && !job.hasOpenChildren());
    }

    private static boolean waitsForAll(Parked job) {
        return job.waitsFor().equals(WaitRepository.ALL_CHILDREN);
    }
}
