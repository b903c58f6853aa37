package dev.rowcall.failures;

import dev.rowcall.JobContext;
import dev.rowcall.JobFailure;
import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueFailureListener;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.failures.store.FailedJobRepository;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.listener.Binding;
import dev.rowcall.listener.ListenerAdapter;
import dev.rowcall.listener.ListenerMethod;
import dev.rowcall.payload.Payloads;
import dev.rowcall.settings.QueueProperties;
import dev.rowcall.store.Transaction;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Enqueues a job for a {@link QueueFailureListener} in the transaction that makes another FAILED. */
public final class FailureJobs implements Feature, ListenerAdapter {

    private static final Logger log = LoggerFactory.getLogger(FailureJobs.class);
    private static final String SUFFIX = "-failures";

    /** What such a job stores. The payload is a copy, since its job may be deleted, and a text, since it may be no JSON. */
    record Stored(
            long jobId,
            String queue,
            int attempts,
            String error,
            @Nullable String payload) {}

    private record Failure(
            long jobId, String queue, int attempts, String error, Map<String, String> headers, Optional<String> payload)
            implements JobFailure {}

    private final Jobs jobs;
    private final Set<String> heard = ConcurrentHashMap.newKeySet();
    private final Set<String> registered = ConcurrentHashMap.newKeySet();

    public FailureJobs(Jobs jobs) {
        this.jobs = jobs;
    }

    @Override
    public Optional<Binding> bind(ListenerMethod method) {
        return method.annotation(QueueFailureListener.class).map(annotation -> {
            String queue = method.resolve(annotation.value());
            jobs.enqueuer().checkQueue(queue);
            heard.add(queue);
            return Binding.ofNews(
                    method, queue + SUFFIX, Stored.class, JobFailure.class, this::describe, this::readPayload);
        });
    }

    @Override
    public void registered(String queue, List<QueueProperties> settings) {
        registered.add(queue);
    }

    /** Only a warning, since the listener may be registered later. */
    @Override
    public void beforeStart() {
        heard.stream()
                .filter(queue -> !registered.contains(queue))
                .forEach(queue -> log.warn(
                        "A @QueueFailureListener waits for the queue '{}', which has no listener here yet. It hears only of jobs that this application runs",
                        queue));
    }

    @Override
    public void follow(Transaction tx, List<LinkedJob> ended) {
        for (LinkedJob job : ended) {
            if (job.outcome() instanceof Outcome.Failed failed && heard.contains(job.queue())) {
                new FailedJobRepository(tx)
                        .find(job.id(), Payloads.MAX_PAYLOAD_BYTES)
                        .ifPresent(row -> jobs.enqueuer()
                                .insertNews(
                                        tx,
                                        job.id(),
                                        job.queue() + SUFFIX,
                                        new Stored(
                                                job.id(), job.queue(), row.attempts(), failed.error(), row.payload())));
            }
        }
    }

    private JobFailure describe(Stored stored, JobContext job) {
        return new Failure(
                stored.jobId(),
                stored.queue(),
                stored.attempts(),
                stored.error(),
                job.headers(),
                Optional.ofNullable(stored.payload()).map(jobs.values()::decode));
    }

    private Object readPayload(Stored stored, Type type) {
        if (stored.payload() == null) {
            throw new NonRetryableException("The payload of job " + stored.jobId() + " was too large to be copied");
        }
        return jobs.values().payloads().read(stored.payload(), type);
    }
}
