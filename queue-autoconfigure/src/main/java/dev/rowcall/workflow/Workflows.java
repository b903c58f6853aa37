package dev.rowcall.workflow;

import dev.rowcall.JobContext;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Outcome;
import dev.rowcall.engine.Traces;
import dev.rowcall.flow.Children;
import dev.rowcall.job.Values;
import dev.rowcall.listener.WorkflowRunner;
import dev.rowcall.store.Database;
import dev.rowcall.store.JobTable;
import java.lang.reflect.Method;
import java.util.function.Supplier;
import org.springframework.transaction.PlatformTransactionManager;

/** Runs each attempt of a workflow. */
public record Workflows(Database database, JobTable table, Values values, Children children, Traces traces)
        implements WorkflowRunner {

    @Override
    public Outcome run(
            Attempt attempt, JobContext job, Supplier<PlatformTransactionManager> transactions, Method method)
            throws Exception {
        return new WorkflowRun(this, transactions, attempt, job).run(method);
    }
}
