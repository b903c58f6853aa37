package dev.rowcall.listener;

import dev.rowcall.JobContext;
import dev.rowcall.JobInterceptor;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.port.Outcome;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.springframework.util.ReflectionUtils;

/** Runs a handler inside the application's interceptors. */
final class InterceptedHandler implements Handler {

    private final Supplier<List<JobInterceptor>> interceptors;
    private final Function<List<Attempt>, JobContext> contexts;
    private final Handler handler;

    InterceptedHandler(
            Supplier<List<JobInterceptor>> interceptors,
            Function<List<Attempt>, JobContext> contexts,
            Handler handler) {
        this.interceptors = interceptors;
        this.contexts = contexts;
        this.handler = handler;
    }

    @Override
    public Outcome handle(List<Attempt> batch) throws Exception {
        batch.forEach(attempt -> attempt.content().load());
        Chain call = new Chain(batch);
        call.proceed(0);
        // Its writes were rolled back or its mail was not sent, whatever an interceptor made of the exception.
        if (call.thrown != null) {
            ReflectionUtils.rethrowException(call.thrown);
        }
        return call.outcome;
    }

    private final class Chain {

        private final List<Attempt> batch;
        private Outcome outcome = Outcome.DONE;
        private @Nullable Throwable thrown;

        Chain(List<Attempt> batch) {
            this.batch = batch;
        }

        void proceed(int next) throws Exception {
            if (next < interceptors.get().size()) {
                interceptors.get().get(next).aroundHandler(contexts.apply(batch), () -> proceed(next + 1));
                return;
            }
            if (next > 0) {
                Map<String, String> context = MDC.getCopyOfContextMap();
                batch.forEach(attempt -> attempt.logWith(context));
            }
            try {
                outcome = handler.handle(batch);
                thrown = null;
            } catch (Exception | Error error) {
                thrown = error;
                throw error;
            }
        }
    }
}
