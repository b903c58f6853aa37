package dev.rowcall.autoconfigure;

import dev.rowcall.job.Results;
import dev.rowcall.task.Scheduler;
import org.springframework.context.SmartLifecycle;

/** Looks for results from before the web server takes requests until after it has finished the last. */
final class ResultsLifecycle implements SmartLifecycle {

    /** Just after a pool that stops and starts with the context. */
    private static final int PHASE = 1;

    private final Results results;
    private final Scheduler scheduler;
    private volatile boolean running;

    ResultsLifecycle(Results results, Scheduler scheduler) {
        this.results = results;
        this.scheduler = scheduler;
    }

    @Override
    public void start() {
        results.start(scheduler);
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        results.stop();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }
}
