package dev.rowcall.autoconfigure;

import dev.rowcall.engine.Engine;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.List;
import org.springframework.context.SmartLifecycle;

/** Starts the engine when the application is ready for jobs, and stops it before anything that handlers use. */
final class RowcallLifecycle implements SmartLifecycle {

    private static final int PHASE = Integer.MAX_VALUE - 100;

    private final Engine engine;
    private final List<Task> tasks;
    private final DedicatedConnection connection;
    private final Runnable beforeStart;

    RowcallLifecycle(Engine engine, List<Task> tasks, DedicatedConnection connection, Runnable beforeStart) {
        this.connection = connection;
        this.engine = engine;
        this.tasks = tasks;
        this.beforeStart = beforeStart;
    }

    @Override
    public void start() {
        beforeStart.run();
        tasks.forEach(engine.scheduler()::start);
        engine.start();
    }

    @Override
    public void stop() {
        engine.stop();
        tasks.forEach(task -> task.stop(Duration.ofMillis(500)));
        connection.close();
    }

    @Override
    public boolean isRunning() {
        return engine.isRunning();
    }

    @Override
    public int getPhase() {
        return PHASE;
    }
}
