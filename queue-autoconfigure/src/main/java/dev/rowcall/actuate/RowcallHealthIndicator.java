package dev.rowcall.actuate;

import dev.rowcall.inspect.NodeReport;
import java.util.Map;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;

/** DOWN while the engine is stuck or cut off from the database. A backlog, however long, is only a detail. */
public final class RowcallHealthIndicator implements HealthIndicator {

    private final NodeReport report;

    public RowcallHealthIndicator(NodeReport report) {
        this.report = report;
    }

    @Override
    public Health health(boolean includeDetails) {
        Map<String, Object> details = includeDetails ? report.details() : Map.of();
        return Health.status(status()).withDetails(details).build();
    }

    @Override
    public Health health() {
        return health(true);
    }

    private Status status() {
        if (!report.isRunning()) {
            return Status.OUT_OF_SERVICE;
        }
        return report.problems().isEmpty() ? Status.UP : Status.DOWN;
    }
}
