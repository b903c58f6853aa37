package dev.rowcall.console;

import dev.rowcall.JobAttempt;
import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.StepInfo;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/** What has happened to a job, in the order of time. */
final class Timeline {

    /** One line. The error is a stored one, with its trace. */
    record Event(Instant at, String what, String state, String detail, Optional<Long> child, Optional<String> error) {

        Event(Instant at, String what, String state, String detail) {
            this(at, what, state, detail, Optional.empty(), Optional.empty());
        }

        Optional<String> errorLine() {
            return firstLine(error);
        }
    }

    private Timeline() {}

    /** The function gives as much of an error as the user may see. */
    static List<Event> of(JobInfo job, List<Instant> retries, UnaryOperator<String> errors) {
        return Stream.of(
                        Stream.of(new Event(job.enqueuedAt(), "Enqueued", "", "by " + job.enqueuedBy())),
                        retries.stream().map(at -> new Event(at, "Retried", "", "Its attempts count from 1 again")),
                        job.history().stream().map(attempt -> of(job, attempt, errors)),
                        latestRun(job).stream(),
                        job.steps().stream()
                                .map(step -> of(step, job.finishedAt().isPresent(), errors)),
                        job
                                .finishedAt()
                                .map(end ->
                                        new Event(end, "Ended", job.status().name(), job.expired() ? "It expired" : ""))
                                .stream())
                .flatMap(events -> events)
                .sorted(Comparator.comparing(Event::at))
                .toList();
    }

    /** The history has only the runs that failed, snoozed or were recovered. */
    private static Optional<Event> latestRun(JobInfo job) {
        return job.claimedAt()
                .filter(start -> !job.expired()
                        && job.history().stream()
                                .noneMatch(attempt -> attempt.claimedAt().equals(start)))
                .map(start -> new Event(
                        start,
                        job.steps().isEmpty() && job.attempts() > 0 ? "Attempt " + job.attempts() : "Latest run",
                        job.status() == JobStatus.PROCESSING ? job.status().name() : "",
                        "on " + job.processedBy().orElse("an unknown node")));
    }

    /** The run that undoes a workflow ends with the error of the run before, which is not said twice. */
    private static Event of(JobInfo job, JobAttempt attempt, UnaryOperator<String> errors) {
        String detail = "on " + attempt.node() + ", after "
                + Views.format(Duration.between(attempt.claimedAt(), attempt.endedAt()));
        int place = job.history().indexOf(attempt);
        boolean undoing = place > 0
                && firstLine(job.history().get(place - 1).error()).equals(firstLine(attempt.error()))
                && job.steps().stream()
                        .filter(step -> step.kind() == StepInfo.Kind.COMPENSATION)
                        .flatMap(step -> step.endedAt().stream())
                        .anyMatch(end -> !end.isBefore(attempt.claimedAt())
                                && job.history().stream()
                                        .skip(place + 1L)
                                        .allMatch(later -> later.claimedAt().isAfter(end)));
        return undoing
                ? new Event(attempt.claimedAt(), "Undoing its steps", "", detail)
                : new Event(
                        attempt.claimedAt(),
                        job.steps().isEmpty() ? "Attempt " + attempt.number() : "Run",
                        attempt.ending().name(),
                        detail,
                        Optional.empty(),
                        attempt.error().map(errors));
    }

    private static Event of(StepInfo step, boolean jobHasEnded, UnaryOperator<String> errors) {
        boolean abandoned = jobHasEnded && step.state() == StepInfo.State.WAITING;
        // A compensation is registered long before it runs.
        boolean compensation = step.kind() == StepInfo.Kind.COMPENSATION;
        Optional<String> time = step.endedAt()
                .filter(end -> !compensation)
                .map(end -> "after " + Views.format(Duration.between(step.startedAt(), end)))
                .or(() -> step.dueAt()
                        .filter(due -> step.endedAt().isEmpty() && !abandoned)
                        .map(due -> "until " + Views.format(due)));
        return new Event(
                compensation ? step.endedAt().orElse(step.startedAt()) : step.startedAt(),
                StringUtils.capitalize(step.kind().name().toLowerCase(Locale.ROOT)) + " " + step.name(),
                abandoned ? "ABANDONED" : step.state().name(),
                Stream.of(
                                step.winner().map("won by "::concat),
                                time,
                                Optional.of(step.attempts() + " attempts").filter(any -> step.attempts() > 1))
                        .flatMap(Optional::stream)
                        .collect(Collectors.joining(", ")),
                step.childId(),
                step.error().map(errors));
    }

    private static Optional<String> firstLine(Optional<String> error) {
        return error.flatMap(text -> text.lines().findFirst());
    }
}
