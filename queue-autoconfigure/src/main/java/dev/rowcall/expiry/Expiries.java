package dev.rowcall.expiry;

import dev.rowcall.expiry.store.ExpiryRepository;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Features;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.TodoList;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.JobStatusRepository;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.job.store.TodoRepository;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cancels jobs that have not started in time. A worker checks too, so this is for the jobs that no claim gets to. A to-do row says when
 * to look at a job. The job's own row decides, so one that is early or one too many does no harm.
 */
public final class Expiries implements Feature {

    private static final String KIND = "EXPIRY";
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(200);
    private static final Duration WHILE_HELD = Duration.ofSeconds(1);

    private final Features features;
    private final TodoList reminders;

    public Expiries(Jobs jobs) {
        this.features = jobs.features();
        this.reminders = jobs.upkeep().todoList(KIND, "expiry", this::expire);
    }

    @Override
    public void afterInsert(Transaction tx, List<NewJob> jobs, List<Long> ids) {
        if (jobs.stream().anyMatch(job -> job.expiryMillis() != null)) {
            remind(tx, ids, Instant.EPOCH);
        }
    }

    @Override
    public void afterNewRunTime(Transaction tx, List<Long> ids) {
        remind(tx, ids, Instant.EPOCH);
    }

    private List<Long> expire(Transaction tx, Set<String> subjects) {
        List<Long> jobs = TodoList.ids(subjects);
        Instant now = tx.now();
        Set<Long> overdue = new HashSet<>();
        new ExpiryRepository(tx).deadlines(jobs).forEach((id, deadline) -> {
            if (!deadline.claimed() && !deadline.at().isAfter(now)) {
                overdue.add(id);
            }
        });
        overdue.removeAll(new JobRepository(tx).tryLock(overdue));
        if (new JobStatusRepository(tx).expireIfOverdue(overdue)) {
            features.follow(tx, new JobRepository(tx).linkedAmongCancelled(overdue));
        }
        remind(tx, jobs, now.plus(WHILE_HELD));
        return List.of();
    }

    private void remind(Transaction tx, List<Long> jobs, Instant earliest) {
        Map<Long, Instant> times = new HashMap<>();
        new ExpiryRepository(tx)
                .deadlines(jobs)
                .forEach((id, deadline) -> times.put(id, Collections.max(List.of(deadline.at(), earliest))));
        TodoRepository rows = new TodoRepository(tx, KIND);
        rows.addAt(times);
        rows.untilNext()
                .ifPresent(time -> tx.afterCommit(
                        () -> reminders.task().runWithin(Collections.max(List.of(time, SHORTEST_PAUSE)))));
    }
}
