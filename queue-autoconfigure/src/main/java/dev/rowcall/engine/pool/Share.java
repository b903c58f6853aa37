package dev.rowcall.engine.pool;

import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One database's part in a queue's {@link Workers}. */
public final class Share<B> {

    /** A batch, and whose it is. */
    record Work<B>(Share<B> share, B batch) {}

    final Queue<Work<B>> waiting = new ConcurrentLinkedQueue<>();
    final Load own = new Load();
    final Load ofServer;
    final Consumer<B> task;
    final ClaimTurns.Claimer claimer;
    private final Workers<B> workers;

    Share(Workers<B> workers, Load ofServer, Consumer<B> task, Runnable onTurn) {
        this.workers = workers;
        this.ofServer = ofServer;
        this.task = task;
        this.claimer = new ClaimTurns.Claimer(own, ofServer, onTurn);
    }

    /** How many batches it may claim now. With none, it is in line, and is told of its turn. */
    public int awaitTurn() {
        return workers.turns.await(claimer);
    }

    /** Does nothing unless it has a turn. */
    public void endTurn() {
        workers.turns.end(claimer);
    }

    /** Gives no database a turn for so long. */
    public void holdAllTurns(Duration time) {
        workers.turns.hold(time);
    }

    /** Takes all of the batches or, if it throws, none. */
    public void add(List<B> batches) {
        workers.add(this, batches.stream().map(batch -> new Work<>(this, batch)).toList());
    }

    /** Batches that get no thread stay waiting, to be taken back. */
    public void start(int most) {
        workers.start(most);
    }

    /** Hands back all batches that have not started, if the oldest meets the condition. */
    public void takeBackIf(Predicate<B> oldest, Consumer<B> taker) {
        Work<B> first = waiting.peek();
        if (first == null || !oldest.test(first.batch())) {
            return;
        }
        workers.sizer.forget();
        for (Work<B> next = waiting.poll(); next != null; next = waiting.poll()) {
            taker.accept(next.batch());
            workers.finished(this);
        }
    }

    /** A batch has run for so long. */
    public void record(long runNanos) {
        workers.sizer.record(runNanos);
    }

    /** How many workers it may have. */
    public int mostAtOnce() {
        return workers.mostForADatabase();
    }

    public int unfinished() {
        return own.unfinished.get();
    }

    public List<B> running() {
        return workers.running(this);
    }

    /** It asks for no more turns. */
    public void leave() {
        workers.turns.leave(claimer);
    }
}
