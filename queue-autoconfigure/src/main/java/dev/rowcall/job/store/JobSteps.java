package dev.rowcall.job.store;

import dev.rowcall.StepInfo;
import dev.rowcall.UntakenSignal;
import java.util.List;
import java.util.Optional;

/**
 * What {@link JobInfo} shows of a job's steps and signals.
 *
 * @param undone whether its compensations have all run
 */
public record JobSteps(
        List<StepInfo> steps, Optional<StepInfo> waitingFor, List<UntakenSignal> signals, boolean undone) {

    public static final JobSteps NONE = new JobSteps(List.of(), Optional.empty(), List.of(), false);
}
