package dev.rowcall.autoconfigure;

import dev.rowcall.databases.Registry;
import dev.rowcall.engine.Engine;
import dev.rowcall.job.Jobs;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.context.SmartLifecycle;

/** Starts the engines when the application is ready for jobs, and stops them before anything that handlers use. */
final class RowcallLifecycle implements SmartLifecycle {

    private static final int PHASE = Integer.MAX_VALUE - 100;

    private final Jobs main;
    private final Registry others;
    private final List<Task> tasks;
    private final Runnable beforeStart;
    private final boolean underTest;

    RowcallLifecycle(Jobs main, Registry others, List<Task> tasks, Runnable beforeStart, boolean underTest) {
        this.main = main;
        this.others = others;
        this.tasks = tasks;
        this.beforeStart = beforeStart;
        this.underTest = underTest;
    }

    @Override
    public void start() {
        beforeStart.run();
        tasks.forEach(main.engine().scheduler()::start);
        main.upkeep().start(underTest);
        main.engine().start();
        others.start(underTest);
    }

    /** The main database goes last, since others may be using its connections. */
    @Override
    public void stop() {
        Engine engine = main.engine();
        long deadline =
                engine.ticker().nanos() + engine.settings().shutdownGrace().toNanos();
        Supplier<Duration> grace =
                () -> Duration.ofNanos(deadline - engine.ticker().nanos());
        engine.drain();
        others.stop(grace);
        engine.stop(grace.get());
        main.upkeep().stop();
        tasks.forEach(task -> task.stop(Duration.ofMillis(500)));
        main.connection().close();
    }

    @Override
    public boolean isRunning() {
        return main.engine().isRunning();
    }

    @Override
    public int getPhase() {
        return PHASE;
    }
}
