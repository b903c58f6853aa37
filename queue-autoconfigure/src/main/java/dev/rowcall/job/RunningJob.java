package dev.rowcall.job;

import dev.rowcall.GroupInfo;
import dev.rowcall.JobContext;
import dev.rowcall.engine.Attempt;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import org.springframework.util.Assert;

/** The {@link JobContext} of the first of some attempts. */
final class RunningJob implements JobContext {

    private static final Duration LONGEST_SNOOZE = Duration.ofDays(36_500);

    private final List<Attempt> attempts;
    private final Attempt attempt;
    private final ProgressReports progress;
    private final LongFunction<Optional<GroupInfo>> groupFollowedBy;

    RunningJob(List<Attempt> attempts, ProgressReports progress, LongFunction<Optional<GroupInfo>> groupFollowedBy) {
        this.attempts = attempts;
        this.attempt = attempts.get(0);
        this.progress = progress;
        this.groupFollowedBy = groupFollowedBy;
    }

    @Override
    public long id() {
        return attempt.id();
    }

    @Override
    public String idempotencyKey() {
        return attempt.content().idempotencyKey();
    }

    @Override
    public String database() {
        return attempt.database();
    }

    @Override
    public String queue() {
        return attempt.queue();
    }

    @Override
    public int attempt() {
        return attempt.workflow().stepAttempt().orElse(attempt.attempt());
    }

    @Override
    public int maxAttempts() {
        return attempt.workflow().stepMaxAttempts().orElse(attempt.maxAttempts());
    }

    @Override
    public Map<String, String> headers() {
        return attempt.content().headers();
    }

    @Override
    public Optional<String> partition() {
        return attempt.partition();
    }

    @Override
    public boolean isStopRequested() {
        return attempt.isStopRequested() || attempt.workflow().isStepOverdue();
    }

    @Override
    public void snooze(Duration delay) {
        Assert.isTrue(
                delay != null && !delay.isNegative() && delay.compareTo(LONGEST_SNOOZE) <= 0,
                () -> "The snooze must be between zero and 100 years, but is " + delay);
        // With no delay at all it would keep its place, and be claimed again ahead of everything else.
        Duration time = Collections.max(List.of(delay, Duration.ofMillis(1)));
        attempts.forEach(each -> each.snooze(time));
    }

    @Override
    public void reportProgress(int percent, String message) {
        progress.report(attempt, percent, message);
    }

    @Override
    public Optional<GroupInfo> finishedGroup() {
        return progress.isJob(attempt) ? groupFollowedBy.apply(id()) : Optional.empty();
    }
}
