package dev.rowcall.workflow;

import dev.rowcall.JobContext;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Outcome;
import dev.rowcall.engine.Traces;
import dev.rowcall.flow.Children;
import dev.rowcall.job.Values;
import dev.rowcall.listener.WorkflowRunner;
import dev.rowcall.store.Database;
import java.lang.reflect.Method;
import java.util.function.Supplier;
import org.springframework.transaction.PlatformTransactionManager;

/** Runs each attempt of a workflow. */
public record Workflows(Database database, Values values, Children children, Traces traces) implements WorkflowRunner {

    /** What a run is built from. */
    record Parts(
            Database database,
            Values values,
            Children children,
            Traces traces,
            Supplier<PlatformTransactionManager> transactions) {}

    @Override
    public Outcome run(
            Attempt attempt, JobContext job, Supplier<PlatformTransactionManager> transactions, Method method)
            throws Exception {
        return new WorkflowRun(new Parts(database, values, children, traces, transactions), attempt, job).run(method);
    }
}
