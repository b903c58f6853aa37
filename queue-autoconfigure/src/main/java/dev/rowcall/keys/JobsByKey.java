package dev.rowcall.keys;

import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.job.JobCalls;
import dev.rowcall.job.Jobs;
import dev.rowcall.keys.store.KeyedJobRepository;
import dev.rowcall.settings.QueueNames;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The calls that name a job by its unique key. */
public record JobsByKey(Jobs jobs) {

    public Optional<JobInfo> find(String queue, String uniqueKey) {
        check(queue, uniqueKey);
        return jobs.database()
                .read(tx -> new KeyedJobRepository(tx).withKey(queue, uniqueKey).first())
                .flatMap(jobs.features().one(JobCalls.class)::find);
    }

    public boolean cancel(String queue, String uniqueKey) {
        check(queue, uniqueKey);
        return jobs.database().write(tx -> {
            KeyedJobRepository.Found found = new KeyedJobRepository(tx).withKey(queue, uniqueKey);
            return found.unfinished().isEmpty()
                    ? found.latest().filter(id -> jobs.changes().cancel(tx, id)).isPresent()
                    : jobs.changes().cancel(tx, found.unfinished()) > 0;
        });
    }

    /** Only the latest that has not ended, since any before it is on its way out. */
    public boolean reschedule(String queue, String uniqueKey, Instant runAt) {
        check(queue, uniqueKey);
        JobOptions.defaults().withRunAt(runAt);
        return jobs.database()
                .write(tx -> new KeyedJobRepository(tx)
                        .withKey(queue, uniqueKey)
                        .first()
                        .filter(id -> jobs.changes().reschedule(tx, List.of(id), runAt) == 1)
                        .isPresent());
    }

    /** By the rules for a job's. */
    private void check(String queue, String uniqueKey) {
        QueueNames.check(queue);
        JobOptions.defaults().withUniqueKey(uniqueKey);
        jobs.database().encoding().check(uniqueKey);
    }
}
