package dev.rowcall.engine;

import dev.rowcall.JobFailedEvent;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Position;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tells every observer. */
public final class Observers implements EngineObserver {

    private final List<EngineObserver> all = new CopyOnWriteArrayList<>();

    public void add(EngineObserver observer) {
        all.add(observer);
    }

    @Override
    public void registered(String queue) {
        all.forEach(observer -> observer.registered(queue));
    }

    @Override
    public void claimed(String queue, int rows) {
        all.forEach(observer -> observer.claimed(queue, rows));
    }

    @Override
    public void passedOver(String queue, Cursor first, Position before) {
        all.forEach(observer -> observer.passedOver(queue, first, before));
    }

    @Override
    public Optional<Runnable> entering(List<Attempt> batch) {
        Optional<Runnable> exits = Optional.empty();
        for (EngineObserver observer : all) {
            Optional<Runnable> earlier = exits;
            exits = observer.entering(batch)
                    .<Runnable>map(exit -> () -> {
                        exit.run();
                        earlier.ifPresent(Runnable::run);
                    })
                    .or(() -> earlier);
        }
        return exits;
    }

    @Override
    public void ran(String queue, long waitNanos, long runNanos) {
        all.forEach(observer -> observer.ran(queue, waitNanos, runNanos));
    }

    @Override
    public void settled(String queue, Outcome outcome, int rows) {
        all.forEach(observer -> observer.settled(queue, outcome, rows));
    }

    @Override
    public void failed(JobFailedEvent failure) {
        all.forEach(observer -> observer.failed(failure));
    }

    @Override
    public void recovered(String queue, int rows) {
        all.forEach(observer -> observer.recovered(queue, rows));
    }
}
