package dev.rowcall.job;

import dev.rowcall.GroupInfo;
import dev.rowcall.JobContext;
import dev.rowcall.NonRetryableException;
import dev.rowcall.engine.Attempt;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.springframework.util.Assert;

/** The {@link JobContext} of the first of some attempts. */
final class RunningJob implements JobContext {

    private static final Duration LONGEST_SNOOZE = Duration.ofDays(36_500);

    private final List<Attempt> attempts;
    private final Attempt attempt;
    private final Jobs jobs;

    RunningJob(List<Attempt> attempts, Jobs jobs) {
        this.attempts = attempts;
        this.attempt = attempts.get(0);
        this.jobs = jobs;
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
        jobs.progress().report(attempt, percent, message);
    }

    @Override
    public Optional<GroupInfo> finishedGroup() {
        return describe((feature, tx) -> feature.groupBefore(tx, id()));
    }

    @Override
    public Set<String> tags() {
        return attempt.content().tags();
    }

    @Override
    public void checkpoint(Object value) {
        Assert.state(jobs.progress().isJob(attempt), () -> attempt + " is no job, and so has no checkpoint");
        jobs.features()
                .one(Feature.Checkpointing.class)
                .store(attempt, jobs.values().write("checkpoint", queue(), value));
    }

    @Override
    public <T> Optional<T> lastCheckpoint(Class<T> type) {
        Assert.notNull(type, "The type of the checkpoint is null");
        return describe((feature, tx) -> feature.checkpoint(tx, id()))
                .map(stored -> jobs.values()
                        .read(
                                stored,
                                type,
                                why -> new NonRetryableException(
                                        "The checkpoint " + why + ". Mend its type, then retry the job")));
    }

    private <T> Optional<T> describe(BiFunction<Feature.Describing, Transaction, Optional<T>> question) {
        return jobs.progress().isJob(attempt)
                ? jobs.database().read(tx -> jobs.features().describe(feature -> question.apply(feature, tx)))
                : Optional.empty();
    }
}
