package dev.rowcall.listener;

import dev.rowcall.BatchContext;
import dev.rowcall.JobContext;
import dev.rowcall.Workflow;
import dev.rowcall.engine.Attempt;
import dev.rowcall.job.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** One call of a listener: the attempts whose payloads could be read, and those payloads. */
final class Call implements BatchContext {

    private final Listener listener;
    private final Function<List<Attempt>, JobContext> contexts;
    private final Values values;
    private final List<Attempt> attempts;
    private final List<Object> payloads;

    /** Leaves out attempts that have been set aside, and sets aside those whose payload cannot be read. */
    Call(Listener listener, Function<List<Attempt>, JobContext> contexts, Values values, List<Attempt> batch) {
        this.values = values;
        this.listener = listener;
        this.contexts = contexts;
        this.attempts = new ArrayList<>(batch.size());
        this.payloads = new ArrayList<>(batch.size());
        for (Attempt attempt : batch) {
            try {
                if (!attempt.isSetAside()) {
                    payloads.add(attempt.content().payload(listener.payloadType()));
                    attempts.add(attempt);
                }
            } catch (RuntimeException unreadable) {
                attempt.fail(unreadable);
            }
        }
    }

    List<Attempt> attempts() {
        return attempts;
    }

    void run(@Nullable Workflow flow) throws Exception {
        if (!attempts.isEmpty()) {
            // Read-only, so that an index still means the same job when the listener gives it back.
            Object result = listener.code().run(Collections.unmodifiableList(payloads), this, flow);
            attempts.get(0).returned(values.writeReturned("result", listener.queue(), result));
        }
    }

    @Override
    public JobContext job(int index) {
        return contexts.apply(List.of(attempts.get(index)));
    }

    @Override
    public void fail(int index, Throwable cause) {
        Assert.notNull(cause, "The cause of the failure is null");
        attempts.get(index).fail(cause);
    }
}
