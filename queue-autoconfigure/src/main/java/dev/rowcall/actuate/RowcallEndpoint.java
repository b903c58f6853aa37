package dev.rowcall.actuate;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobInfo;
import dev.rowcall.inspect.NodeReport;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;

/** Shows the queues and single jobs. Its write operation needs {@code management.endpoint.rowcall.access}. */
@Endpoint(id = "rowcall", defaultAccess = Access.READ_ONLY)
public final class RowcallEndpoint {

    /** What can be done to a job. */
    public enum Action {
        RETRY,
        CANCEL
    }

    private final NodeReport report;
    private final JobAdmin jobs;

    public RowcallEndpoint(NodeReport report, JobAdmin jobs) {
        this.report = report;
        this.jobs = jobs;
    }

    @ReadOperation
    public Map<String, Object> overview() {
        return report.details();
    }

    /** Leaves out what the console hides from a viewer: the payload, headers, keys, partition and texts. */
    @ReadOperation
    public @Nullable Map<String, Object> job(@Selector long id) {
        return jobs.find(id).map(RowcallEndpoint::describe).orElse(null);
    }

    @WriteOperation
    public Map<String, Boolean> change(@Selector long id, Action action) {
        return Map.of("changed", action == Action.RETRY ? jobs.retry(id) : jobs.cancel(id));
    }

    private static Map<String, Object> describe(JobInfo job) {
        Map<String, Object> described = new LinkedHashMap<>();
        described.put("id", job.id());
        described.put("queue", job.queue());
        described.put("status", job.status());
        described.put("priority", job.priority());
        described.put("attempts", job.attempts());
        described.put("recoveries", job.recoveries());
        described.put("runAt", job.runAt());
        described.put("enqueuedAt", job.enqueuedAt());
        described.put("enqueuedBy", job.enqueuedBy());
        job.progress().ifPresent(progress -> described.put("progress", Map.of("percent", progress.percent())));

        job.processedBy().ifPresent(node -> described.put("processedBy", node));
        job.claimedAt().ifPresent(time -> described.put("claimedAt", time));
        job.finishedAt().ifPresent(time -> described.put("finishedAt", time));

        return described;
    }
}
