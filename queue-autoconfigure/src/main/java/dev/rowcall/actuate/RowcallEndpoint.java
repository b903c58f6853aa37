package dev.rowcall.actuate;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobInfo;
import dev.rowcall.inspect.NodeReport;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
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
        return describe(ofTheOnlyDatabase(), id);
    }

    /** With {@code queues} in place of a job's id, it is that database's overview. */
    @ReadOperation
    public @Nullable Map<String, Object> inDatabase(@Selector String database, @Selector String id) {
        if (!jobs.databases().contains(database)) {
            return null;
        }
        if (id.equals("queues")) {
            return report.details(database);
        }
        return id.matches("\\d{1,18}") ? describe(jobs.in(database), Long.parseLong(id)) : null;
    }

    @WriteOperation
    public Map<String, Boolean> change(@Selector long id, Action action) {
        return change(ofTheOnlyDatabase(), id, action);
    }

    @WriteOperation
    public Map<String, Boolean> changeInDatabase(@Selector String database, @Selector long id, Action action) {
        if (!jobs.databases().contains(database)) {
            throw invalid("No such database is registered");
        }
        return change(jobs.in(database), id, action);
    }

    private JobAdmin ofTheOnlyDatabase() {
        if (report.hasSeveralDatabases()) {
            throw invalid("There are several databases. Put the name of the job's before its id");
        }
        return jobs;
    }

    private static RuntimeException invalid(String reason) {
        return new InvalidEndpointRequestException(reason, reason);
    }

    private static Map<String, Boolean> change(JobAdmin database, long id, Action action) {
        return Map.of("changed", action == Action.RETRY ? database.retry(id) : database.cancel(id));
    }

    private static @Nullable Map<String, Object> describe(JobAdmin database, long id) {
        return database.find(id).map(RowcallEndpoint::describe).orElse(null);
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
