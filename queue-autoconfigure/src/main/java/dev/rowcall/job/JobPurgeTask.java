package dev.rowcall.job;

import dev.rowcall.JobStatus;
import dev.rowcall.job.store.JobScanRepository;
import dev.rowcall.settings.Retentions;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Deletes jobs whose retention has passed, and what features no longer need, a bounded batch to a transaction. */
public final class JobPurgeTask {

    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    /** Whatever the retention, so that whoever awaits a result finds it, and a late signal its workflow. */
    private static final Duration RESULTS_STAY = Duration.ofMinutes(1);

    private final Jobs jobs;
    private final Retentions retentions;
    private final Set<Long> passed = new HashSet<>();

    public JobPurgeTask(Jobs jobs, Retentions retentions) {
        this.jobs = jobs;
        this.retentions = retentions;
    }

    /** What cannot be purged stops nothing else. */
    public Duration runOnce() {
        List<Predicate<Transaction>> purges = new ArrayList<>(List.of(this::deleteJobs));
        purges.addAll(jobs.upkeep().purges());
        boolean more = false;
        RuntimeException failure = null;
        for (Predicate<Transaction> purge : purges) {
            try {
                more |= jobs.database().inEngineTransaction(purge::test);
            } catch (RuntimeException error) {
                if (jobs.database().dialect().isOutage(error)) {
                    throw error;
                }
                failure = error;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return more
                ? Duration.ofMillis(10)
                : jobs.idlePause(Collections.min(
                        retentions.all().map(rule -> pauseFor(rule.getValue())).toList()));
    }

    private boolean deleteJobs(Transaction tx) {
        Set<String> queues = JobScanRepository.of(tx)
                .queues(retentions.all().map(Map.Entry::getKey).collect(Collectors.toSet()));
        boolean more = false;
        for (Map.Entry<JobStatus, Duration> rule : retentions.all().toList()) {
            Set<String> some = queues.stream()
                    .filter(queue -> retentions.of(queue, rule.getKey()).equals(Optional.of(rule.getValue())))
                    .collect(Collectors.toSet());
            more |= !some.isEmpty()
                    && jobs.changes()
                            .purge(
                                    tx,
                                    rows -> rows.deleteJobs(some, rule.getKey(), rule.getValue(), RESULTS_STAY, passed))
                            .more();
        }
        if (!more) {
            passed.clear();
        }
        return more;
    }

    /** The pause between rounds for a retention: a short one is looked after often, and any other once a minute. */
    private static Duration pauseFor(Duration retention) {
        return retention.isZero() || retention.compareTo(LONGEST_PAUSE) > 0
                ? LONGEST_PAUSE
                : Collections.max(List.of(retention, SHORTEST_PAUSE));
    }
}
