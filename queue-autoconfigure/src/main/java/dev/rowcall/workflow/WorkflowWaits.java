package dev.rowcall.workflow;

import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.TodoList;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.JobStatusRepository;
import dev.rowcall.job.store.Place;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Slices;
import dev.rowcall.task.Task;
import dev.rowcall.workflow.store.SignalRepository;
import dev.rowcall.workflow.store.WaitRepository;
import dev.rowcall.workflow.store.WaitRepository.EndedChild;
import dev.rowcall.workflow.store.WaitRepository.Parked;
import dev.rowcall.workflow.store.WorkflowStatusRepository;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Wakes WAITING workflows. A park, a signal and a child's end each write a to-do row. Whichever commits last, its row
 * finds both the wait and what ends it, so none of them needs a lock that another could wait for.
 */
final class WorkflowWaits {

    private static final int PAGE = 1_000;

    private static final Duration WHILE_LOCKED = Duration.ofMillis(50);

    private final Jobs jobs;
    private final TodoList todos;
    private final Task timers;

    WorkflowWaits(Jobs jobs) {
        this.jobs = jobs;
        Database database = jobs.database();
        this.todos = jobs.upkeep().todoList("WORKFLOW", "workflows", this::promote);
        this.timers = new Task("workflow-timers", () -> database.inEngineTransaction(this::wakeDue));
        jobs.upkeep().whileAny(WaitRepository.DUE_SOON, timers);
        jobs.upkeep()
                .whileAny(
                        SignalRepository.UNSEEN,
                        new Task("signals", () -> database.inEngineTransaction(this::takeUnseenSignals)));
    }

    TodoList todos() {
        return todos;
    }

    /** For the test kit. */
    void catchUp() {
        for (boolean more = true; more; ) {
            more = jobs.database().write(this::takeUnseenSignals).isZero()
                    || jobs.database().write(this::wakeDue).isZero();
        }
    }

    /** Call it in the transaction in which the jobs have ended or left their claims. */
    void follow(Transaction tx, List<LinkedJob> ended) {
        Map<Long, Outcome.Parked> waits = new HashMap<>();
        for (LinkedJob job : ended) {
            if (job.outcome() instanceof Outcome.Parked wait) {
                waits.put(job.id(), wait);
                Optional.ofNullable(wait.until())
                        .ifPresent(end -> tx.afterCommit(() -> timers.runWithin(Duration.between(wait.since(), end))));
            }
        }
        new WaitRepository(tx).setWaits(waits);
        Set<Long> toLookAt = new HashSet<>(new WorkflowStatusRepository(tx)
                .undoFirstIfCancelled(ended.stream()
                        .filter(job -> job.workflow() && !job.isDone())
                        .map(LinkedJob::id)
                        .toList()));
        ended.stream()
                .filter(job -> job.child() || (job.outcome() instanceof Outcome.Parked wait && wait.mayEndEarly()))
                .forEach(job -> toLookAt.add(job.id()));
        todos.add(tx, toLookAt);
    }

    /** Gives each signal from a plain insert its to-do row. */
    private Duration takeUnseenSignals(Transaction tx) {
        List<Long> signalled = SignalRepository.of(tx).takeUnseen(PAGE);
        todos.add(tx, Set.copyOf(signalled));
        return signalled.size() == PAGE ? Duration.ZERO : Task.UNTIL_WOKEN;
    }

    private Duration wakeDue(Transaction tx) {
        WaitRepository waits = new WaitRepository(tx);
        List<Long> due = waits.due(PAGE);
        Set<Long> held = new JobRepository(tx).tryLock(due);
        List<Long> free = due.stream().filter(id -> !held.contains(id)).toList();
        if (!free.isEmpty()) {
            waits.clearIfDue(free);
            wake(tx, free);
        }
        return !held.isEmpty()
                ? WHILE_LOCKED
                : waits.untilNext()
                        .map(time -> Collections.max(List.of(time, Duration.ZERO)))
                        .orElse(Task.UNTIL_WOKEN);
    }

    void wake(Transaction tx, List<Long> ids) {
        if (new JobStatusRepository(tx).promote(ids, Place.WaitReason.WORKFLOW)) {
            jobs.announce(tx, ids);
        }
    }

    /** Returns the jobs that it must come back to. */
    private Set<Long> promote(Transaction tx, Set<String> subjects) {
        if (subjects.isEmpty()) {
            return Set.of();
        }
        List<Long> noted = TodoList.ids(subjects);
        List<EndedChild> children = new WaitRepository(tx).endedChildren(noted);
        Set<Long> workflows = new HashSet<>();
        children.forEach(child -> workflows.add(child.parent()));
        new WaitRepository(tx)
                .parked(noted).stream()
                        .filter(job -> isOver(job) || job.childEnded() || job.waitsFor() == null)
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
            if (job.waitsFor() == null && !cancelChildren(tx, List.of(job.id()))) {
                later.add(job.id());
            }
        }
        wake(
                tx,
                parked.stream()
                        .filter(job -> isOver(job) && !later.contains(job.id()))
                        .map(Parked::id)
                        .toList());
        List<Long> soon = parked.stream()
                .filter(job -> job.childEnded() && !isOver(job))
                .map(Parked::id)
                .toList();
        if (!soon.isEmpty()) {
            new WaitRepository(tx).wakeWhenAllowed(soon);
            tx.afterCommit(timers::wake);
        }
        return later;
    }

    /** A child that is under way passes the cancel on by itself, and one that has ended cannot. Returns whether it has come to all. */
    private boolean cancelChildren(Transaction tx, List<Long> parents) {
        List<Long> children = new WaitRepository(tx).childrenToCancel(parents, PAGE);
        List<Long> ended = new WaitRepository(tx).endedWorkflowsAmongChildren(parents);
        Set<Long> held = new JobRepository(tx).tryLock(children);
        jobs.changes()
                .cancel(
                        tx,
                        children.stream().filter(child -> !held.contains(child)).toList());
        boolean all = held.isEmpty() && children.size() < PAGE;
        for (List<Long> some : Slices.of(ended, PAGE)) {
            all &= cancelChildren(tx, some);
        }
        return all;
    }

    private static boolean isOver(Parked job) {
        return job.signalled() || ((job.childEnded() || job.waitsFor() == null) && !job.hasOpenChildren());
    }
}
