package dev.rowcall.flow;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Engine;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.EndedJob;
import dev.rowcall.store.JobRepository;
import dev.rowcall.store.JobStatusRepository;
import dev.rowcall.store.Place;
import dev.rowcall.store.StoppingRepository;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Cancels jobs. A claimed one is only marked: it keeps its slot and its keys until its handler has returned, and
 * whatever would then make it READY makes it CANCELLED. Nodes look for marks only while a handler has run for a while.
 */
final class Cancellations {

    private static final Duration LOOK = Duration.ofMillis(400);
    private static final Duration WORTH_A_LOOK = Duration.ofMillis(200);

    private final DedicatedConnection connection;
    private final Engine engine;
    private final Successors successors;
    private final Predicate<String> isJobQueue;
    private final Task task = new Task("cancellations", this::runOnce);

    Cancellations(DedicatedConnection connection, Engine engine, Successors successors, Predicate<String> isJobQueue) {
        this.connection = connection;
        this.engine = engine;
        this.successors = successors;
        this.isJobQueue = isJobQueue;
    }

    Task task() {
        return task;
    }

    /** Also takes a FAILED job that holds its order key, or is a workflow with nothing undone. */
    boolean cancel(Transaction tx, long id) {
        return cancel(tx, List.of(id)) == 1
                || new JobRepository(tx)
                        .lockIfEnded(id)
                        .filter(job -> cancelFailed(tx, id, job))
                        .isPresent();
    }

    /** Returns how many it changed. */
    int cancel(Transaction tx, List<Long> ids) {
        int changed = successors.cancel(tx, ids);
        if (changed > 0) {
            Set<Long> cancelled = Set.copyOf(ids);

            tx.afterCommit(() -> running()
                    .filter(attempt -> cancelled.contains(attempt.id())
                            && !attempt.workflow().stage().undoes())
                    .forEach(Attempt::cancel));
        }
        return changed;
    }

    private boolean cancelFailed(Transaction tx, long id, EndedJob job) {
        boolean cancelled = (job.holdsOrderKey() || job.hasStoppedMidway())
                && new JobStatusRepository(tx).cancelIfFailed(id, OrderKeys.rejoin(tx, job, Place.READY));
        if (cancelled) {
            successors.follow(tx, List.of(job.linked()));
            new StoppingRepository(tx).add(List.of(id));
        }
        return cancelled;
    }

    private Duration runOnce() {
        List<Attempt> watched = running()
                .filter(attempt -> attempt.nanosSinceClaim() > WORTH_A_LOOK.toNanos())
                .toList();
        if (!watched.isEmpty()) {
            List<Long> ids = watched.stream().map(Attempt::id).toList();
            Set<Long> marked = Set.copyOf(connection.inTransaction(tx -> new JobRepository(tx).markedForCancel(ids)));
            watched.stream().filter(attempt -> marked.contains(attempt.id())).forEach(Attempt::cancel);
        }
        return LOOK;
    }

    private Stream<Attempt> running() {
        return engine.attempts().filter(attempt -> isJobQueue.test(attempt.queue()) && !attempt.isStopRequested());
    }
}
