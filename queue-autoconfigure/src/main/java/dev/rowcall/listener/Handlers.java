package dev.rowcall.listener;

import dev.rowcall.JobContext;
import dev.rowcall.JobInterceptor;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.job.Jobs;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.Assert;

/** Makes the engine's handler for a listener. */
record Handlers(Jobs jobs) {

    Handler of(Listener listener, Supplier<PlatformTransactionManager> transactions) {
        Handler handler = calling(listener, transactions);
        return listener.batch() == null
                ? handler
                : new BatchGrouping(handler, jobs.enqueuer().interceptors());
    }

    private Handler calling(Listener listener, Supplier<PlatformTransactionManager> transactions) {
        Assert.isTrue(
                listener.kind() != Listener.Kind.WORKFLOW || !listener.options().transactional(),
                "A workflow cannot be transactional, since each step commits by itself. Use transactionalStep");
        Supplier<List<JobInterceptor>> interceptors = jobs.enqueuer().interceptors();
        Function<List<Attempt>, JobContext> contexts = jobs::context;
        Function<List<Attempt>, Call> calls = batch -> new Call(listener, contexts, jobs.values(), batch);
        Handler direct = batch -> {
            Call call = calls.apply(batch);
            if (listener.kind() == Listener.Kind.WORKFLOW) {
                if (!call.attempts().isEmpty()) {
                    return jobs.features()
                            .all(WorkflowRunner.class)
                            .findFirst()
                            .orElseThrow()
                            .run(batch.get(0), call.job(0), transactions, call::run);
                }
                // Its payload cannot be read, which another deploy may mend.
                batch.get(0).workflow().undoNothing();
            }
            call.run(null);
            return Outcome.DONE;
        };
        if (!listener.options().transactional()) {
            return new InterceptedHandler(interceptors, contexts, direct);
        }
        return TransactionalHandler.sparingOutages(
                new InterceptedHandler(
                        interceptors, contexts, new TransactionalHandler(jobs, transactions.get(), listener, calls)),
                jobs.database().dialect()::isOutage,
                () -> !interceptors.get().isEmpty());
    }
}
