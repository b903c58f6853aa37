package dev.rowcall;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import brave.handler.MutableSpan;
import brave.handler.SpanHandler;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Rows;
import io.micrometer.tracing.ScopedSpan;
import io.micrometer.tracing.Tracer;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;
import org.springframework.util.Assert;

class TracingTest extends DatabaseTest {
    @Test
    void aWorkflowsStepsAreSpansInItsTraceAndAReplayAddsNone() {
        Queue<MutableSpan> spans = new ConcurrentLinkedQueue<>();
        App app = start("management.tracing.sampling.probability=1", new SpanHandler() {
            @Override
            public boolean end(brave.propagation.TraceContext context, MutableSpan span, Cause cause) {
                return spans.add(span);
            }
        });
        app.listeners().registerWorkflow("work", Integer.class, ListenerOptions.defaults(), (number, flow) -> {
            flow.step("before", () -> {});
            flow.sleep("rest", Duration.ofMillis(100));
            flow.step("after", () -> {});
            return null;
        });

        ScopedSpan request = app.bean(Tracer.class).startScopedSpan("request");
        app.awaitJob(app.jobs().enqueue("work", 1), JobStatus.DONE);
        request.end();

        assertThat(spans)
                .filteredOn(span -> span.name().startsWith("step"))
                .extracting(MutableSpan::name, MutableSpan::traceId)
                .containsExactly(
                        tuple("step before", request.context().traceId()),
                        tuple("step after", request.context().traceId()));
    }

    @Test
    void eachAttemptOnAnotherNodeContinuesTheTraceAndLogsItsJob() {
        Queue<MutableSpan> spans = new ConcurrentLinkedQueue<>();
        Queue<String> logged = new ConcurrentLinkedQueue<>();
        String sampled = "management.tracing.sampling.probability=1";
        App producer = start(sampled, "rowcall.worker.enabled=false");
        App worker = start(sampled, QUICK_RETRIES, new SpanHandler() {
            @Override
            public boolean end(brave.propagation.TraceContext context, MutableSpan span, Cause cause) {
                return spans.add(span);
            }
        });
        Rows.JOBS.listen(worker, (number, job) -> {
            logged.add(MDC.get("rowcall.queue") + " " + MDC.get("rowcall.job") + " " + MDC.get("traceId"));
            Assert.state(job.attempt() > 1, "A planned failure");
        });

        ScopedSpan request = producer.bean(Tracer.class).startScopedSpan("request");
        long id = producer.jobs().enqueue("work", 1);
        request.end();

        assertThat(producer.awaitJob(id, JobStatus.DONE).headers()).isEmpty();
        String trace = request.context().traceId();
        String parent = request.context().spanId();
        eventually(() -> assertThat(spans).hasSize(2));
        assertThat(spans)
                .extracting(
                        MutableSpan::name, MutableSpan::traceId, MutableSpan::parentId, span -> span.error() != null)
                .containsExactlyInAnyOrder(
                        tuple("process work", trace, parent, true), tuple("process work", trace, parent, false));
        assertThat(logged).hasSize(2).containsOnly("work " + id + " " + trace);
    }
}
