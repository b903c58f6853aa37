package dev.rowcall.workflow;

import dev.rowcall.workflow.store.Step;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** When a wait is over at the latest: so long after it has begun, or at a time. */
record Deadline(@Nullable Duration length, @Nullable Instant time) {
    private static final Duration LONGEST = Duration.ofDays(36_500);

    static Deadline after(Duration length) {
        return new Deadline(length, null);
    }

    static Deadline at(Instant time) {
        return new Deadline(null, time);
    }

    /** The record with its time, unless it has one from an earlier run. */
    Step applyTo(Step wait, RunEnd end) {
        Duration left = time != null
                ? Duration.between(wait.startedAt(), Collections.max(List.of(time, Instant.EPOCH)))
                : length;
        if (left == null || left.compareTo(LONGEST) > 0) {
            throw end.invalid("The time of '%s' must be at most 100 years, but is %s"
                    .formatted(wait.name(), time != null ? time : length));
        }
        Instant due = wait.startedAt().plus(time == null && left.isNegative() ? Duration.ZERO : left);
        return wait.dueAt().isPresent() ? wait : wait.dueAt(due.truncatedTo(ChronoUnit.MICROS));
    }
}
