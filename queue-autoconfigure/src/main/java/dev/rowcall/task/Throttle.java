package dev.rowcall.task;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Passes so much work at once on to other threads, and keeps the rest in line. */
final class Throttle implements Executor {

    private final Executor threads;
    private final int most;
    private final Queue<Runnable> line = new ArrayDeque<>(1);
    private int underWay;

    Throttle(Executor threads, int most) {
        this.threads = threads;
        this.most = most;
    }

    @Override
    public void execute(Runnable work) {
        synchronized (this) {
            line.add(work);
        }
        passOn();
    }

    private void passOn() {
        Runnable next = take();
        if (next == null) {
            return;
        }
        try {
            threads.execute(() -> {
                try {
                    next.run();
                } finally {
                    release();
                    passOn();
                }
            });
        } catch (RuntimeException | Error noThread) {
            // A task that gets no thread is offered again.
            release();
            throw noThread;
        }
    }

    private synchronized @Nullable Runnable take() {
        Runnable next = underWay < most ? line.poll() : null;
        underWay += next == null ? 0 : 1;
        return next;
    }

    private synchronized void release() {
        underWay--;
    }
}
