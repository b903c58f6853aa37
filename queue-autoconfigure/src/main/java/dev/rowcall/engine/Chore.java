package dev.rowcall.engine;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Background work beside the engine's own. Unlike a {@link Duty}, it can be started again after it was stopped. */
public final class Chore {

    private final String name;
    private final Duty.Work work;
    private volatile @Nullable Duty duty;

    public Chore(String name, Duty.Work work) {
        this.name = name;
        this.work = work;
    }

    public void start() {
        Duty started = new Duty(name, work);
        duty = started;
        started.start();
    }

    /** Returns false, and does nothing, while the chore is stopped. */
    public boolean runWithin(Duration delay) {
        Duty current = duty;
        if (current != null) {
            current.runWithin(delay);
        }
        return current != null;
    }

    public void stop() {
        Duty current = duty;
        duty = null;
        if (current != null) {
            current.stop(Duration.ofMillis(500));
        }
    }
}
