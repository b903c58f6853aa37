package dev.rowcall;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says why a job has no result to give. In a handler that does not catch it, it ends the job {@code FAILED} at once. */
public class JobResultException extends NonRetryableException {

    private static final long serialVersionUID = 1L;

    private final long jobId;
    private final @Nullable JobStatus status;

    public JobResultException(long jobId, @Nullable JobStatus status, String reason) {
        super("Job " + jobId + " " + reason);
        this.jobId = jobId;
        this.status = status;
    }

    public long jobId() {
        return jobId;
    }

    /** {@code DONE} if it returned nothing, or nothing of the type that was asked for. Empty if there is no such job. */
    public Optional<JobStatus> status() {
        return Optional.ofNullable(status);
    }
}
