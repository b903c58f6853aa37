package dev.rowcall.listener;

import dev.rowcall.JobContext;
import dev.rowcall.JobInterceptor;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.Outcome;
import dev.rowcall.job.Values;
import dev.rowcall.store.Dialect;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.transaction.PlatformTransactionManager;

/** Makes the engine's handler for a listener. */
public final class Handlers {

    private final Supplier<List<JobInterceptor>> interceptors;

    private final Function<List<Attempt>, JobContext> contexts;

    private final Values values;
    private final Dialect dialect;

    public Handlers(
            Supplier<List<JobInterceptor>> interceptors,
            Function<List<Attempt>, JobContext> contexts,
            Values values,
            Dialect dialect) {
        this.values = values;
        this.interceptors = interceptors;
        this.contexts = contexts;
        this.dialect = dialect;
    }

    public Handler of(Listener listener, Supplier<PlatformTransactionManager> transactions) {
        Function<List<Attempt>, Call> calls = batch -> new Call(listener, contexts, values, batch);
        Handler direct = batch -> {
            calls.apply(batch).run();
            return Outcome.DONE;
        };
        if (!listener.options().transactional()) {
            return new InterceptedHandler(interceptors, contexts, direct);
        }
        return TransactionalHandler.sparingOutages(
                new InterceptedHandler(
                        interceptors, contexts, new TransactionalHandler(transactions.get(), listener, calls)),
                dialect::isOutage,
                () -> !interceptors.get().isEmpty());
    }
}
