package dev.rowcall.workflow;

import dev.rowcall.job.Traces;
import dev.rowcall.job.Values;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.store.Database;
import dev.rowcall.task.LogThrottle;
import dev.rowcall.task.Ticker;
import java.util.Map;
import java.util.Set;
import org.slf4j.event.Level;

/** What all runs of workflows use. The throttles are those of the steps' failures, by queue. */
record RunServices(
        Database database,
        JobTable table,
        Values values,
        SignalTypes signalTypes,
        Children children,
        Traces traces,
        Runnable enterTransaction,
        Map<String, LogThrottle> throttles,
        Set<String> warned) {

    Level levelOfAFailure(String queue) {
        return throttles
                .computeIfAbsent(queue, name -> new LogThrottle(Ticker.system()))
                .level();
    }
}
