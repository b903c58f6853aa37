package dev.rowcall.store;

import dev.rowcall.JobStatus;
import dev.rowcall.engine.port.Outcome;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The job's state machine as plain data: what the store must do, written a second way. */
final class JobModel {

    static final class Job {
        final long id;
        final int priority;
        JobStatus status = JobStatus.READY;
        boolean due;
        long place;
        Long lease;
        int attempts;
        int recoveries;
        int crashes;
        boolean marked;
        boolean cancelled;

        Job(long id, int priority) {
            this.id = id;
            this.priority = priority;
        }

        @Override
        public String toString() {
            return "%d %s lease=%s attempts=%d recoveries=%d crashes=%d marked=%b"
                    .formatted(id, status, lease, attempts, recoveries, crashes, marked);
        }
    }

    final Map<Long, Job> jobs = new TreeMap<>();
    private final Map<Long, Boolean> expiredByLease = new HashMap<>();
    private long clock;

    void enqueue(long id, int priority, boolean due) {
        Job job = new Job(id, priority);
        jobs.put(id, job);
        schedule(job, due);
    }

    List<Long> claim(long lease, int limit) {
        List<Job> taken = jobs.values().stream()
                .filter(job -> job.status == JobStatus.READY && job.due)
                .sorted(Comparator.comparingInt((Job job) -> -job.priority).thenComparingLong(job -> job.place))
                .limit(limit)
                .toList();
        for (Job job : taken) {
            job.status = JobStatus.PROCESSING;
            job.lease = lease;
            job.attempts++;
            expiredByLease.put(lease, false);
        }
        return taken.stream().map(job -> job.id).toList();
    }

    boolean renew(long lease) {
        return expiredByLease.replace(lease, false) != null;
    }

    void expire(long lease) {
        expiredByLease.replace(lease, true);
    }

    int recover() {
        List<Job> lost = jobs.values().stream()
                .filter(job -> job.lease != null && expiredByLease.get(job.lease))
                .toList();
        for (Job job : lost) {
            job.attempts--;
            job.recoveries++;
            job.crashes += job.marked ? 1 : 0;
            leave(job, JobStatus.READY);
        }
        expiredByLease.values().removeIf(expired -> expired);
        return lost.size();
    }

    boolean markStarted(long lease, long id) {
        boolean held = holds(lease, id);
        jobs.get(id).marked |= held;
        return held;
    }

    boolean settle(long lease, long id, Outcome outcome) {
        if (!holds(lease, id)) {
            return false;
        }
        Job job = jobs.get(id);
        if (outcome instanceof Outcome.Retry retry) {
            leave(job, JobStatus.READY);
            schedule(job, retry.delay().isZero());
        } else if (outcome instanceof Outcome.Released) {
            leave(job, JobStatus.READY);
            job.attempts--;
        } else {
            leave(job, outcome instanceof Outcome.Failed ? JobStatus.FAILED : JobStatus.DONE);
        }
        return true;
    }

    boolean retry(long id) {
        Job job = jobs.get(id);
        boolean allowed = job.status == JobStatus.FAILED || job.status == JobStatus.CANCELLED;
        if (allowed) {
            job.status = JobStatus.READY;
            job.attempts = 0;
            job.crashes = 0;
            job.cancelled = false;
            schedule(job, true);
        }
        return allowed;
    }

    boolean cancel(long id) {
        Job job = jobs.get(id);
        boolean allowed = job.status == JobStatus.READY || job.status == JobStatus.PROCESSING;
        job.cancelled |= allowed;
        if (job.status == JobStatus.READY) {
            job.status = JobStatus.CANCELLED;
        }
        return allowed;
    }

    private boolean holds(long lease, long id) {
        return Objects.equals(jobs.get(id).lease, lease);
    }

    private void schedule(Job job, boolean due) {
        job.due = due;
        job.place = clock++;
    }

    private static void leave(Job job, JobStatus status) {
        job.status = status == JobStatus.READY && job.cancelled ? JobStatus.CANCELLED : status;
        job.lease = null;
        job.marked = false;
    }
}
