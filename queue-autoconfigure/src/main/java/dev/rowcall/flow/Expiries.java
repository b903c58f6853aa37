package dev.rowcall.flow;

import dev.rowcall.store.Database;
import dev.rowcall.store.ExpiryRepository;
import dev.rowcall.store.ExpiryRepository.Deadline;
import dev.rowcall.store.ExpiryRepository.Reminder;
import dev.rowcall.store.JobRepository;
import dev.rowcall.store.JobStatusRepository;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Cancels jobs that have not started in time. A worker checks too, so this is for the jobs that no claim gets to. */
final class Expiries {

    private static final int PAGE = 1_000;
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(200);
    private static final Duration WHILE_HELD = Duration.ofSeconds(1);

    private final Database database;
    private final Successors successors;
    private final Task task = new Task("expiry", this::runOnce);

    Expiries(Database database, Successors successors) {
        this.database = database;
        this.successors = successors;
    }

    Task task() {
        return task;
    }

    /** For jobs that have just been stored with these ids. */
    void watch(Transaction tx, List<NewJob> jobs, List<Long> ids) {
        if (jobs.stream().allMatch(job -> job.expiryMillis() == null)) {
            return;
        }
        Instant now = tx.now();
        List<Reminder> reminders = IntStream.range(0, jobs.size())
                .boxed()
                .flatMap(i -> jobs.get(i).options().expiry().stream()
                        .map(expiry ->
                                new Reminder(ids.get(i), jobs.get(i).runAt(now).plus(expiry))))
                .toList();
        new ExpiryRepository(tx).add(reminders);
        Instant first = Collections.min(reminders.stream().map(Reminder::at).toList());
        tx.afterCommit(() -> task.runWithin(Collections.max(List.of(Duration.between(now, first), Duration.ZERO))));
    }

    /** For jobs that have been made due earlier. */
    void watchAgain(Transaction tx, List<Long> ids) {
        remind(tx, new ExpiryRepository(tx).deadlines(ids), Instant.EPOCH);
    }

    /** Expires all that is due on this thread, and in its transaction. */
    void runInCallersTransaction() {
        for (boolean more = true; more; ) {
            more = database.write(this::expirePage).isZero();
        }
    }

    private Duration runOnce() {
        return database.inEngineTransaction(this::expirePage);
    }

    /** Returns how long the next page can wait. */
    private Duration expirePage(Transaction tx) {
        List<Long> jobs = new ExpiryRepository(tx).takeDue(PAGE);
        if (!jobs.isEmpty()) {
            Instant now = tx.now();
            Set<Long> overdue = new HashSet<>();
            new ExpiryRepository(tx).deadlines(jobs).forEach((id, deadline) -> {
                if (!deadline.claimed() && !deadline.at().isAfter(now)) {
                    overdue.add(id);
                }
            });
            overdue.removeAll(new JobRepository(tx).tryLock(overdue));
            if (new JobStatusRepository(tx).expireIfOverdue(overdue)) {
                successors.follow(tx, new JobRepository(tx).linksOfCancelled(overdue));
            }
            remind(tx, new ExpiryRepository(tx).deadlines(jobs), now.plus(WHILE_HELD));
        }
        return jobs.size() == PAGE
                ? Duration.ZERO
                : new ExpiryRepository(tx)
                        .untilNext()
                        .map(time -> Collections.max(List.of(time, SHORTEST_PAUSE)))
                        .orElse(Task.UNTIL_WOKEN);
    }

    private static void remind(Transaction tx, Map<Long, Deadline> jobs, Instant earliest) {
        new ExpiryRepository(tx)
                .add(jobs.entrySet().stream()
                        .map(job -> new Reminder(
                                job.getKey(),
                                Collections.max(List.of(job.getValue().at(), earliest))))
                        .toList());
    }
}
