package dev.rowcall.listener;

import dev.rowcall.JobContext;
import dev.rowcall.JobInterceptor;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.Outcome;
import dev.rowcall.engine.Traces;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.transaction.PlatformTransactionManager;

/** Makes the engine's handler for a listener. */
public final class Handlers {

    private final Supplier<List<JobInterceptor>> interceptors;
    private final Supplier<PlatformTransactionManager> transactions;
    private final Function<List<Attempt>, JobContext> contexts;
    private final Traces tracing;

    public Handlers(
            Supplier<List<JobInterceptor>> interceptors,
            Supplier<PlatformTransactionManager> transactions,
            Function<List<Attempt>, JobContext> contexts,
            Traces tracing) {
        this.tracing = tracing;
        this.interceptors = interceptors;
        this.transactions = transactions;
        this.contexts = contexts;
    }

    public Handler of(Listener listener, boolean transactional) {
        Function<List<Attempt>, Call> calls = batch -> new Call(listener, contexts, batch);
        Handler direct = batch -> {
            calls.apply(batch).run();
            return Outcome.DONE;
        };
        Handler intercepted = new InterceptedHandler(
                interceptors,
                contexts,
                transactional ? new TransactionalHandler(transactions.get(), listener, calls) : direct);
        return new LoggedHandler(tracing.around(intercepted));
    }
}
