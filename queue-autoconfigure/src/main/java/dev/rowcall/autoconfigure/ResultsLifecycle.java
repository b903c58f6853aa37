package dev.rowcall.autoconfigure;

import dev.rowcall.job.Databases;
import org.springframework.context.SmartLifecycle;

/** Looks for results from before the web server takes requests until after it has finished the last. */
final class ResultsLifecycle implements SmartLifecycle {

    /** Just after a pool that stops and starts with the context. */
    private static final int PHASE = 1;

    private final Databases databases;
    private volatile boolean running;

    ResultsLifecycle(Databases databases) {
        this.databases = databases;
    }

    @Override
    public void start() {
        databases.open().forEach(jobs -> jobs.results().start(jobs.engine().scheduler()));
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        databases.open().forEach(jobs -> jobs.results().stop());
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
