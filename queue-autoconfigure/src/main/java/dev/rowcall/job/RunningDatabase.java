package dev.rowcall.job;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.port.Outcome;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The database of the job that a thread is running. */
public final class RunningDatabase {

    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<@Nullable Jobs> current = new ThreadLocal<>();

    public Optional<Jobs> get() {
        return Optional.ofNullable(current.get());
    }

    public Handler during(Jobs database, Handler handler) {
        return new Handler() {
            @Override
            public Outcome handle(List<Attempt> batch) throws Exception {
                current.set(database);
                try {
                    return handler.handle(batch);
                } finally {
                    current.set(null);
                }
            }

            @Override
            public Object kindOf(Attempt attempt) {
                return handler.kindOf(attempt);
            }
        };
    }
}
