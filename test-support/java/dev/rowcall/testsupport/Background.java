package dev.rowcall.testsupport;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs work on a thread of its own, since tasks that block could use up the common pool. */
public final class Background {

    private static final Executor OWN_THREAD = task -> new Thread(task).start();

    private Background() {}

    public static <T> CompletableFuture<T> elsewhere(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, OWN_THREAD);
    }

    public static CompletableFuture<Void> elsewhere(Runnable work) {
        return CompletableFuture.runAsync(work, OWN_THREAD);
    }

    /** Waits for the work, which so stays out of this thread's transaction. It fails if the work blocks. */
    public static void inTime(Runnable work) {
        elsewhere(work)
                .orTimeout(Eventually.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }
}
