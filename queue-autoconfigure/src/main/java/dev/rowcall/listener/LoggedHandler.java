package dev.rowcall.listener;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.Outcome;
import java.util.List;
import org.slf4j.MDC;

/** Puts the queue and the job's id into what a handler logs. A batch goes by its first job. */
record LoggedHandler(Handler handler) implements Handler {
    private static final String QUEUE = "rowcall.queue";
    private static final String JOB = "rowcall.job";

    @Override
    public Outcome handle(List<Attempt> batch) throws Exception {
        MDC.put(QUEUE, batch.get(0).queue());
        MDC.put(JOB, Long.toString(batch.get(0).id()));
        try {
            return handler.handle(batch);
        } finally {
            MDC.remove(QUEUE);
            MDC.remove(JOB);
        }
    }
}
