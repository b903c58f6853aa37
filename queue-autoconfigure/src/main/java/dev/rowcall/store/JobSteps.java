package dev.rowcall.store;

import dev.rowcall.StepInfo;
import dev.rowcall.UntakenSignal;
import java.util.List;
import java.util.Optional;

/** What {@link JobInfo} shows of a job's steps and signals. */
public record JobSteps(List<StepInfo> steps, Optional<StepInfo> waitingFor, List<UntakenSignal> signals) {

    public static final JobSteps NONE = new JobSteps(List.of(), Optional.empty(), List.of());
}
