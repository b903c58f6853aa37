package dev.rowcall.console;

import dev.rowcall.JobFilter;
import dev.rowcall.JobStatus;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The search for jobs that a request names. */
record JobQuery(JobFilter filter) {

    static final Set<JobStatus> RETRYABLE = Set.of(JobStatus.FAILED, JobStatus.CANCELLED);
    static final Set<JobStatus> CANCELLABLE = Set.of(JobStatus.WAITING, JobStatus.READY, JobStatus.PROCESSING);

    static JobQuery of(ConsoleRequest request) {
        JobFilter filter = JobFilter.all();
        filter = request.parameter("queue").map(filter::withQueue).orElse(filter);
        filter = request.parameter("status")
                .map(JobQuery::status)
                .map(filter::withStatus)
                .orElse(filter);
        return new JobQuery(request.parameter("text").map(filter::withKey).orElse(filter));
    }

    /** Whether it says enough for a change of all that match. */
    boolean isNarrow() {
        return filter.status().isPresent() || filter.key().isPresent();
    }

    /** As the query of a link. */
    @Override
    public String toString() {
        return "queue=%s&status=%s&text=%s"
                .formatted(
                        Views.encode(filter.queue().orElse("")),
                        Views.format(filter.status()),
                        Views.encode(filter.key().orElse("")));
    }

    private static JobStatus status(String text) {
        return Stream.of(JobStatus.values())
                .filter(status -> status.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "'%s' is no status of a job. Choose one of %s".formatted(text, List.of(JobStatus.values()))));
    }
}
