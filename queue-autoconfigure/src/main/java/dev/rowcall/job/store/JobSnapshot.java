package dev.rowcall.job.store;

import dev.rowcall.JobAttempt;
import dev.rowcall.JobInfo;
import dev.rowcall.JobProgress;
import dev.rowcall.JobStatus;
import dev.rowcall.StepInfo;
import dev.rowcall.UntakenSignal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record JobSnapshot(
        long id,
        String queue,
        JobStatus status,
        int priority,
        String payload,
        Map<String, String> headers,
        Optional<String> uniqueKey,
        Optional<String> orderKey,
        boolean holdsOrderKey,
        List<UntakenSignal> untakenSignals,
        Optional<String> partition,
        Optional<Long> groupId,
        Optional<String> result,
        List<StepInfo> steps,
        Optional<StepInfo> waitingFor,
        List<String> awaited,
        long round,
        Optional<String> state,
        Optional<Long> parentId,
        Optional<JobProgress> progress,
        int attempts,
        int recoveries,
        Optional<String> lastError,
        boolean expired,
        List<JobAttempt> history,
        Instant runAt,
        Instant enqueuedAt,
        String enqueuedBy,
        Optional<String> processedBy,
        Optional<Instant> claimedAt,
        Optional<Instant> finishedAt)
        implements JobInfo {

    /** Leaves out the payload and headers, which may be large or private. */
    @Override
    public String toString() {
        return "Job %d of queue '%s': %s after %d attempts".formatted(id, queue, status, attempts);
    }
}
