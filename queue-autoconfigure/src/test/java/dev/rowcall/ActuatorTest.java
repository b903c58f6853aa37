package dev.rowcall;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.actuate.RowcallEndpoint;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Rows;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.actuate.endpoint.EndpointId;
import org.springframework.boot.actuate.endpoint.jmx.JmxEndpointsSupplier;
import org.springframework.boot.actuate.endpoint.jmx.JmxOperation;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.Status;
import org.springframework.util.Assert;

class ActuatorTest extends DatabaseTest {

    private static final String[] EXPOSED = {
        "spring.jmx.enabled=true", "spring.jmx.unique-names=true", "management.endpoints.jmx.exposure.include=rowcall"
    };

    @Test
    void metersFollowAQueue() {
        App app = start(QUICK_RETRIES, "rowcall.defaults.max-attempts=2");
        Rows.JOBS.listen(app, (number, job) -> Assert.state(number > 0, "zero"));

        Rows.JOBS.add(app, 5);

        MeterRegistry meters = app.meters();
        eventually(() -> {
            assertThat(Stream.of("done", "retried", "failed")
                            .map(outcome -> meters.get("rowcall.outcomes")
                                    .tags("queue", "work", "outcome", outcome)
                                    .counter()
                                    .count()))
                    .containsExactly(4.0, 1.0, 1.0);
            assertThat(Stream.of("READY", "DONE", "FAILED").map(status -> depth(app, "work", status)))
                    .containsExactly(0.0, 4.0, 1.0);
        });
        assertThat(meters.get("rowcall.run").tag("queue", "work").timer().count())
                .isEqualTo(6);
        assertThat(meters.get("rowcall.wait").tag("queue", "work").timer().totalTime(TimeUnit.NANOSECONDS))
                .isPositive();
        assertThat(meters.get("rowcall.claim.size")
                        .tag("queue", "work")
                        .summary()
                        .totalAmount())
                .isEqualTo(6);
    }

    @Test
    void aBacklogThatNobodyListensToIsADetailAndAGauge() {
        App app = start();
        database.number("select rowcall_enqueue('orphaned', '1', run_at => now() - interval '1 hour')");
        database.number("select rowcall_enqueue('orphaned', '1', delay => '1 hour', priority => 5)");

        assertThat(app.meters().get("rowcall.queues").gauge().value()).isEqualTo(2);

        assertThat(depth(app, "orphaned", "READY")).isEqualTo(2);
        assertThat(app.meters()
                        .get("rowcall.oldest.due")
                        .tag("queue", "orphaned")
                        .timeGauge()
                        .value(TimeUnit.MINUTES))
                .isBetween(60.0, 61.0);
        Health health = app.health();
        assertThat(health.getStatus()).isEqualTo(Status.UP);
        assertThat(health.getDetails().get("queues").toString()).contains("orphaned", "READY=2");
    }

    @Test
    void theEndpointIsReadOnlyByDefault() {
        assertThat(operations(start(EXPOSED, "rowcall.node=a")))
                .containsExactlyInAnyOrder("overview", "job", "inDatabase");
    }

    @Test
    void theEndpointChangesJobsWhenItIsAllowedTo() {
        App app = start(EXPOSED, "management.endpoint.rowcall.access=unrestricted");
        RowcallEndpoint endpoint = app.bean(RowcallEndpoint.class);
        long id = app.jobs().enqueue("work", "private");

        assertThat(operations(app)).contains("change");
        assertThat(endpoint.change(id, RowcallEndpoint.Action.CANCEL)).containsEntry("changed", true);
        assertThat(endpoint.job(id))
                .containsEntry("status", JobStatus.CANCELLED)
                .doesNotContainKey("payload");
        assertThat(endpoint.job(id + 1)).isNull();
    }

    @Test
    void theEndpointShowsNothingThatTheConsoleHidesFromAViewer() {
        App app = start((Object) EXPOSED);
        app.listeners().register("work", String.class, (text, job) -> {
            throw new NonRetryableException("private");
        });

        long id = app.jobs().enqueue("work", "private", JobOptions.defaults().withPartition("private"));

        app.awaitJob(id, JobStatus.FAILED);
        assertThat(app.bean(RowcallEndpoint.class).job(id).toString())
                .contains("FAILED")
                .doesNotContain("private");
    }

    private static double depth(App app, String queue, String status) {
        return app.meters()
                .get("rowcall.depth")
                .tags("queue", queue, "status", status)
                .gauge()
                .value();
    }

    private static List<String> operations(App app) {
        return app.bean(JmxEndpointsSupplier.class).getEndpoints().stream()
                .filter(endpoint -> endpoint.getEndpointId().equals(EndpointId.of("rowcall")))
                .flatMap(endpoint -> endpoint.getOperations().stream())
                .map(JmxOperation::getName)
                .toList();
    }
}
