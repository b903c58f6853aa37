package dev.rowcall.workflow;

import dev.rowcall.JobContext;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Traces;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.flow.Children;
import dev.rowcall.job.Values;
import dev.rowcall.listener.WorkflowRunner;
import dev.rowcall.store.Database;
import dev.rowcall.store.JobTable;
import dev.rowcall.task.LogThrottle;
import dev.rowcall.task.Ticker;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.event.Level;
import org.springframework.transaction.PlatformTransactionManager;

/** Runs each attempt of a workflow. The throttles are those of the steps' failures, by queue. */
public record Workflows(
        Database database,
        JobTable table,
        Values values,
        Children children,
        Traces traces,
        Map<String, LogThrottle> throttles)
        implements WorkflowRunner {

    public Workflows(Database database, JobTable table, Values values, Children children, Traces traces) {
        this(database, table, values, children, traces, new ConcurrentHashMap<>());
    }

    @Override
    public Outcome run(
            Attempt attempt, JobContext job, Supplier<PlatformTransactionManager> transactions, Method method)
            throws Exception {
        return new WorkflowRun(this, transactions, attempt, job).run(method);
    }

    Level levelOfAFailure(String queue) {
        return throttles
                .computeIfAbsent(queue, name -> new LogThrottle(Ticker.system()))
                .level();
    }
}
