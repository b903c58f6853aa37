package dev.rowcall.listener;

import dev.rowcall.JobInterceptor;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.Outcome;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Runs a handler inside the application's interceptors. */
public final class InterceptedHandler implements Handler {

    private final Supplier<List<JobInterceptor>> interceptors;
    private final Handler handler;

    public InterceptedHandler(Supplier<List<JobInterceptor>> interceptors, Handler handler) {
        this.interceptors = interceptors;
        this.handler = handler;
    }

    @Override
    public Outcome handle(Attempt attempt) throws Exception {
        AtomicReference<Outcome> outcome = new AtomicReference<>(Outcome.DONE);
        proceed(0, attempt, outcome);
        return Objects.requireNonNull(outcome.get());
    }

    private void proceed(int next, Attempt attempt, AtomicReference<Outcome> outcome) throws Exception {
        if (next == interceptors.get().size()) {
            outcome.set(handler.handle(attempt));
        } else {
            interceptors.get().get(next).aroundHandler(attempt, () -> proceed(next + 1, attempt, outcome));
        }
    }
}
