package dev.rowcall.observation;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.Traces;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.TraceContext;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.propagation.Propagator;
import java.util.HashMap;
import java.util.Map;

/** Runs each attempt in a span whose parent is the span that enqueued the job. A batch goes by its first job. */
public final class MicrometerTraces implements Traces {
    private final Tracer tracer;
    private final Propagator propagator;

    public MicrometerTraces(Tracer tracer, Propagator propagator) {
        this.tracer = tracer;
        this.propagator = propagator;
    }

    @Override
    public Map<String, String> current() {
        TraceContext context = tracer.currentTraceContext().context();
        Map<String, String> headers = new HashMap<>();
        if (context != null) {
            propagator.inject(context, headers, (same, name, value) -> headers.put(name, value));
        }
        return headers;
    }

    @Override
    public Handler around(Handler handler) {
        return batch -> {
            Attempt first = batch.get(0);
            Span span = propagator
                    .extract(first.content().trace(), Map::get)
                    .name("process " + first.queue())
                    .kind(Span.Kind.CONSUMER)
                    .tag("messaging.system", "rowcall")
                    .tag("messaging.destination.name", first.queue())
                    .tag("messaging.message.id", Long.toString(first.id()))
                    .tag("rowcall.attempt", Integer.toString(first.attempt()))
                    .start();
            try (Tracer.SpanInScope ignored = tracer.withSpan(span)) {
                return handler.handle(batch);
            } catch (Exception | Error error) {
                span.error(error);
                throw error;
            } finally {
                span.end();
            }
        };
    }
}
