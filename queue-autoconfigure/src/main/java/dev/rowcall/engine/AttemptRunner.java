package dev.rowcall.engine;

import dev.rowcall.NonRetryableException;
import dev.rowcall.engine.port.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Takes a batch of attempts, mostly of one, from its checks through its handler to its outcomes. */
final class AttemptRunner {

    private static final String QUEUE = "rowcall.queue";
    private static final String DATABASE = "rowcall.database";
    private static final String JOB = "rowcall.job";
    private static final Duration SUSPECT_WAIT = Duration.ofMillis(250);
    private static final int MOST_TRIES_TO_SETTLE = 600;
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);
    private static final Outcome LATER = new Outcome.Released(Duration.ofSeconds(1));

    private final QueueDefinition queue;
    private final SettleTask settle;
    private final RetryPolicy retries;
    private final NodeServices node;
    private final Cursors cursors;

    AttemptRunner(QueueDefinition queue, SettleTask settle, Cursors cursors, NodeServices node) {
        this.cursors = cursors;
        this.queue = queue;
        this.settle = settle;
        this.retries = new RetryPolicy(queue.settings(), node.ticker());
        this.node = node;
    }

    /**
     * Runs on a worker thread, and leaves no row without an outcome, since that would be renewed for ever. Returns false if
     * the batch was given back because its lane rests.
     */
    boolean run(List<Attempt> batch) {
        Optional<Runnable> exit = Optional.empty();
        try {
            if (cursors.isResting(batch.get(0).row().lane())) {
                release(batch);
                return false;
            }
            MDC.put(QUEUE, queue.name());
            MDC.put(JOB, Long.toString(batch.get(0).id()));
            if (!queue.database().main()) {
                MDC.put(DATABASE, queue.database().name());
            }
            exit = node.observer().entering(batch);
            if (batch.get(0).row().recoveries() == 0) {
                execute(batch, queue.settleEach());
            } else {
                runRecovered(batch.get(0));
            }
        } catch (Throwable error) {
            breakOff(batch, error);
        } finally {
            MDC.remove(QUEUE);
            MDC.remove(JOB);
            MDC.remove(DATABASE);
            exit.ifPresent(Runnable::run);
        }
        return true;
    }

    /** Gives back a batch that has not started. Never throws. */
    void release(List<Attempt> batch) {
        breakOff(batch, null);
    }

    /** Interrupts a running batch that has timed out or lost its lease. It gets its outcome only when the handler returns. */
    void supervise(List<Attempt> batch) {
        for (Attempt attempt : batch) {
            if (attempt.lease().isLost()) {
                attempt.stop(Attempt.Stop.LEASE_LOST);
            }
            attempt.stopIfPast(queue.settings().timeout());
            attempt.workflow().interruptIfOverdue();
        }
    }

    /**
     * Gives an outcome to each attempt that has none. That takes memory, so it waits out a full heap. In the end it gives
     * up the lease, which leaves the rows to recovery.
     */
    private void breakOff(List<Attempt> batch, @Nullable Throwable error) {
        for (int tries = 0; tries < MOST_TRIES_TO_SETTLE; tries++) {
            try {
                for (Attempt attempt : batch) {
                    breakOff(attempt, attempt.error().orElse(error), batch.size() > 1);
                }
                return;
            } catch (Throwable again) {
                node.ticker().sleep(BETWEEN_TRIES);
            }
        }
        batch.get(0).lease().lose();
    }

    private void breakOff(Attempt attempt, @Nullable Throwable error, boolean inCompany) {
        if (error == null) {
            settle.add(attempt, Outcome.RELEASED);
        } else if (error instanceof VirtualMachineError && attempt.error().isEmpty()) {
            // It struck the engine and not the handler, so another job may be the cause.
            fail(attempt, new NotAttemptedException(error), false);
        } else {
            fail(attempt, error, inCompany);
        }
    }

    /**
     * A crash strands a whole claim, most of which never started, so a first loss is charged to nobody. From then on a
     * row commits a start mark, and only a loss after that mark counts as a crash. Rows with a crash run one at a time,
     * which leaves the next crash to the row that causes it.
     */
    private void runRecovered(Attempt attempt) {
        int crashes = attempt.row().crashes();
        if (crashes > queue.settings().maxRecoveries()) {
            fail(
                    attempt,
                    new NonRetryableException(
                            "The node died or froze %d times while this job was running, which is more than max-recoveries"
                                            .formatted(crashes)
                                    + " allows. The job probably causes it, for instance by running out of memory"),
                    false);
        } else if (crashes == 0) {
            markAndExecute(attempt);
        } else if (node.ticker().await(() -> becomeTheSuspect(attempt), SUSPECT_WAIT)) {
            try {
                markAndExecute(attempt);
            } finally {
                node.crashSuspect().compareAndSet(attempt, null);
            }
        } else {
            settle.add(attempt, LATER);
        }
    }

    /** A suspect that was told to stop loses its turn, or one that hangs would keep all others out for good. */
    private boolean becomeTheSuspect(Attempt attempt) {
        return attempt.equals(node.crashSuspect()
                .updateAndGet(current -> current == null || current.isStopRequested() ? attempt : current));
    }

    private void markAndExecute(Attempt attempt) {
        if (markStarted(attempt)) {
            // Waiting for the commit takes the mark off before this worker can start a row that crashes.
            execute(List.of(attempt), true);
        } else {
            settle.add(attempt, Outcome.RELEASED);
        }
    }

    private boolean markStarted(Attempt attempt) {
        try {
            return queue.store().markStarted(attempt.lease().id(), attempt.id());
        } catch (RuntimeException outage) {
            throw new NotAttemptedException(outage);
        }
    }

    private void execute(List<Attempt> batch, boolean awaitCommit) {
        List<Attempt> begun = new ArrayList<>(batch.size());
        for (Attempt attempt : batch) {
            Optional<Duration> deferral = attempt.content().deferral();
            if (attempt.hasExpired()) {
                settle.add(attempt, Outcome.EXPIRED);
            } else if (deferral.isPresent()) {
                settle.add(attempt, new Outcome.Released(deferral.get()));
            } else if (attempt.lease().isLive()
                    && queue.breaker().admits(attempt.row().lane(), attempt.leaseId())
                    && attempt.begin()) {
                begun.add(attempt);
            } else {
                settle.add(attempt, Outcome.RELEASED);
            }
        }
        if (begun.isEmpty()) {
            return;
        }
        Outcome outcome = Outcome.RELEASED;
        Throwable error = null;
        try {
            outcome = queue.handler().handle(begun);
        } catch (Throwable thrown) {
            error = thrown;
        }
        for (int i = 0; i < begun.size(); i++) {
            begun.get(i).end(error);
        }
        if (begun.get(0).endsLanesRest()) {
            cursors.rest(begun.get(0).row().lane(), Duration.ZERO);
        }
        long runNanos = begun.get(0).nanosSinceStart();
        conclude(begun, outcome, error);
        begun.forEach(attempt -> node.observer().ran(queue.name(), attempt.waitNanos(), runNanos));
        if (awaitCommit || begun.get(0).hasLargeResult()) {
            begun.forEach(settle::awaitCommit);
        }
    }

    private void conclude(List<Attempt> batch, Outcome outcome, @Nullable Throwable error) {
        boolean interrupted = false;
        Throwable overdue = null;
        for (Attempt attempt : batch) {
            interrupted |= attempt.isStopRequested();
            overdue = attempt.stopReason() == Attempt.Stop.TIMEOUT
                    ? attempt.error().orElseThrow()
                    : overdue;
        }
        for (Attempt attempt : batch) {
            if (outcome instanceof Outcome.Committed && !attempt.isSetAside()) {
                finish(attempt, outcome);
            } else if (!interrupted) {
                concludeUndisturbed(attempt, outcome, error, batch.size() > 1);
            } else if (overdue != null) {
                fail(attempt, overdue, batch.size() > 1);
            } else {
                // A handler that returns after an interrupt may have left its work undone.
                settle.add(attempt, attempt.isCancelled() ? Outcome.CANCELLED : Outcome.INTERRUPTED);
            }
        }
    }

    private void concludeUndisturbed(Attempt attempt, Outcome outcome, @Nullable Throwable error, boolean inCompany) {
        Throwable failure = attempt.failure() != null ? attempt.failure() : error;
        Duration snooze = attempt.snoozedFor();
        if (failure != null) {
            fail(attempt, failure, inCompany && attempt.failure() == null);
        } else if (snooze != null) {
            settle.add(attempt, new Outcome.Released(snooze, true));
        } else {
            finish(attempt, outcome instanceof Outcome.Done ? attempt.done() : outcome);
        }
    }

    private void finish(Attempt attempt, Outcome outcome) {
        if (attempt.hasSucceeded(outcome)) {
            queue.breaker().succeeded(attempt.row().lane());
        }
        settle.add(attempt, outcome);
    }

    private void fail(Attempt attempt, Throwable error, boolean shared) {
        attempt.endedWith(error);
        Outcome outcome = attempt.isCancelled()
                ? Outcome.CANCELLED
                : withItsLogContext(attempt, () -> retries.after(attempt, error, shared));
        if (outcome instanceof Outcome.Released released) {
            cursors.rest(attempt.row().lane(), released.delay());
        }
        settle.add(attempt, outcome, error);
    }

    /** The interceptors have cleared theirs by now. */
    private static Outcome withItsLogContext(Attempt attempt, Supplier<Outcome> logging) {
        Map<String, String> its = attempt.logContext();
        if (its == null) {
            return logging.get();
        }
        Map<String, String> before = Objects.requireNonNullElse(MDC.getCopyOfContextMap(), Map.of());
        MDC.setContextMap(its);
        try {
            return logging.get();
        } finally {
            MDC.setContextMap(before);
        }
    }
}
