package dev.rowcall.observation;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.job.Traces;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.TraceContext;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.propagation.Propagator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs each attempt in a span whose parent is the span that enqueued the job. A batch goes by its first job. */
public final class MicrometerTraces implements Traces, EngineObserver {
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
    public StepSpan step(String name) {
        Span span = tracer.nextSpan().name("step " + name).start();
        Tracer.SpanInScope scope = tracer.withSpan(span);
        return new StepSpan() {
            @Override
            public void failed(Throwable error) {
                span.error(error);
            }

            @Override
            public void end() {
                scope.close();
                span.end();
            }
        };
    }

    @Override
    public Optional<Runnable> entering(List<Attempt> batch) {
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
        Tracer.SpanInScope scope = tracer.withSpan(span);
        return Optional.of(() -> {
            batch.stream()
                    .flatMap(attempt -> attempt.error().stream())
                    .findFirst()
                    .ifPresent(span::error);
            scope.close();
            span.end();
        });
    }
}
