package dev.rowcall.listener;

import dev.rowcall.JobInterceptor;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.Outcome;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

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
        Call call = new Call(attempt);
        call.proceed(0);
        // Its writes were rolled back or its mail was not sent, whatever an interceptor made of the exception.
        if (call.thrown != null) {
            ReflectionUtils.rethrowException(call.thrown);
        }
        return call.outcome;
    }

    private final class Call {

        private final Attempt attempt;
        private Outcome outcome = Outcome.DONE;
        private @Nullable Throwable thrown;

        Call(Attempt attempt) {
            this.attempt = attempt;
        }

        void proceed(int next) throws Exception {
            if (next < interceptors.get().size()) {
                interceptors.get().get(next).aroundHandler(attempt, () -> proceed(next + 1));
                return;
            }
            try {
                outcome = handler.handle(attempt);
                thrown = null;
            } catch (Exception | Error error) {
                thrown = error;
                throw error;
            }
        }
    }
}
