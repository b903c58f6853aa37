package dev.rowcall.job.store;

import dev.rowcall.JobAttempt;
import dev.rowcall.JobInfo;
import dev.rowcall.JobProgress;
import dev.rowcall.JobStatus;
import dev.rowcall.StepInfo;
import dev.rowcall.UntakenSignal;
import dev.rowcall.payload.Codec;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** It holds values as they are stored, and decodes each when it is asked for. So a codec that is down hides only those. */
record JobSnapshot(
        long id,
        String queue,
        JobStatus status,
        int priority,
        String payload,
        Map<String, String> headers,
        Set<String> tags,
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
        Optional<Instant> finishedAt,

        Codec codec)
        implements JobInfo {

    private record Decoded(long jobId, String name, String payload, Instant sentAt, Optional<String> error, Codec codec)
            implements UntakenSignal {
        @Override
        public String payload() {
            return codec.decode(payload);
        }
    }

    @Override
    public String payload() {
        return codec.decode(payload);
    }

    @Override
    public Optional<String> result() {
        return result.map(codec::decode);
    }

    @Override
    public Optional<String> state() {
        return state.map(codec::decode);
    }

    @Override
    public List<UntakenSignal> untakenSignals() {
        return untakenSignals.stream()
                .<UntakenSignal>map(signal -> new Decoded(
                        signal.jobId(), signal.name(), signal.payload(), signal.sentAt(), signal.error(), codec))
                .toList();
    }

    /** Leaves out the payload and headers, which may be large or private. */
    @Override
    public String toString() {
        return "Job %d of queue '%s': %s after %d attempts".formatted(id, queue, status, attempts);
    }
}
