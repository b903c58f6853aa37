package dev.rowcall.job.store;

import dev.rowcall.JobInfo;
import dev.rowcall.StepInfo;
import dev.rowcall.UntakenSignal;
import java.util.List;
import java.util.Optional;

/**
 * What {@link JobInfo} shows of a job's steps and signals.
 *
 *
 */
public record JobSteps(
        List<StepInfo> steps,
        Optional<StepInfo> waitingFor,
        List<String> awaited,
        List<UntakenSignal> signals,

        long round,
        Optional<String> state) {
    /** For a job with no records. */
    public static JobSteps none(List<UntakenSignal> signals) {
        return new JobSteps(List.of(), Optional.empty(), List.of(), signals, 1, Optional.empty());
    }
}
