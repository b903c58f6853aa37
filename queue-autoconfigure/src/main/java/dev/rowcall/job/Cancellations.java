package dev.rowcall.job;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.task.Task;
import dev.rowcall.task.TaskKind;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells the handlers of cancelled jobs to stop. A node looks for other nodes' cancels only while a handler has run for a while. */
public final class Cancellations implements EngineObserver {

    private static final Duration LOOK = Duration.ofMillis(400);
    private static final Duration WORTH_A_LOOK = Duration.ofMillis(200);

    private final DedicatedConnection connection;
    private final Engine engine;

    private final Predicate<String> isJobQueue;
    private final Task task = new Task("cancellations", this::runOnce).ofKind(TaskKind.LEASES);

    public Cancellations(DedicatedConnection connection, Engine engine, Predicate<String> isJobQueue) {
        this.connection = connection;
        this.engine = engine;

        this.isJobQueue = isJobQueue;
    }

    public Task task() {
        return task;
    }

    @Override
    public void claimed(String queue, int rows) {
        task.runWithin(LOOK);
    }

    /** For jobs that this node has cancelled. A run that undoes steps goes on. */
    void tell(Set<Long> cancelled) {
        running()
                .filter(attempt -> cancelled.contains(attempt.id())
                        && !attempt.workflow().stage().undoes())
                .forEach(Attempt::cancel);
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
        return engine.isIdle() ? Task.UNTIL_WOKEN : LOOK;
    }

    private Stream<Attempt> running() {
        return engine.attempts().filter(attempt -> isJobQueue.test(attempt.queue()) && !attempt.isStopRequested());
    }
}
