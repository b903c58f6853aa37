package dev.rowcall.sample;

import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.StepInfo;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an order's page says. All of it follows from the workflow's steps. */
public record OrderView(JobInfo job) {
    /** A step as the customer sees it. */
    public record Line(String name, StepInfo.Kind kind, String state) {}

    public boolean isOpen() {
        return job.finishedAt().isEmpty();
    }

    /** The workflow may not have woken yet, though its deadline has passed. */
    public boolean isPayable() {
        return job.waitingFor()
                .filter(wait -> wait.name().equals(Fulfilment.PAID))
                .flatMap(StepInfo::dueAt)
                .filter(Instant.now()::isBefore)
                .isPresent();
    }

    /** Why it has ended with no receipt, and how far it had come. Null for any other. */
    public @Nullable String ending() {
        if (isOpen() || job.status() == JobStatus.DONE) {
            return null;
        }
        String why = job.status() == JobStatus.CANCELLED
                ? "It was cancelled in the console"
                : job.lastError()
                        .flatMap(error -> error.lines().findFirst())
                        .map(line -> line.replaceFirst("^\\S+: ", ""))
                        .orElse("It has failed");
        return why + ". It " + (isDone("capture") ? "was paid" : "was not paid") + ", and "
                + (isDone("ship") ? "had been shipped already." : "was not shipped.");
    }

    public List<Line> steps() {
        return job.steps().stream()
                .map(step -> new Line(
                        step.name(),
                        step.kind(),
                        !isOpen() && step.state() == StepInfo.State.WAITING
                                ? "ABANDONED"
                                : step.state().name()))
                .toList();
    }

    private boolean isDone(String name) {
        return job.steps().stream().anyMatch(step -> step.name().equals(name) && step.state() == StepInfo.State.DONE);
    }
}
