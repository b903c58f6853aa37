package dev.rowcall.listener;

import dev.rowcall.JobContext;
import dev.rowcall.Workflow;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.Outcome;
import java.util.function.Supplier;
import org.springframework.transaction.PlatformTransactionManager;

/** Runs one attempt of a listener that takes a {@link Workflow}. */
public interface WorkflowRunner {

    /** The listener's call. */
    @FunctionalInterface
    interface Method {
        void run(Workflow flow) throws Exception;
    }

    Outcome run(Attempt attempt, JobContext job, Supplier<PlatformTransactionManager> transactions, Method method)
            throws Exception;
}
