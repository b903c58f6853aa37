package dev.rowcall.workflow;

import dev.rowcall.QueueSignalListener;
import dev.rowcall.UntakenSignal;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.listener.Binding;
import dev.rowcall.listener.ListenerMethod;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import dev.rowcall.workflow.store.SignalRepository;
import dev.rowcall.workflow.store.StoredSignal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns the signals that an ended workflow has left into jobs for each {@link QueueSignalListener}. The transaction that settles its end does
 * that. A task finds the rest: signals that were committed later, and the jobs that a caller has cancelled or that have expired.
 */
final class SignalListeners {
    private static final int PAGE = 500;

    /** What such a job stores. */
    record Stored(
            long jobId,
            String name,
            String payload,
            String sentAt,
            @Nullable String error) {}

    private final Jobs jobs;
    private final SignalTypes types;
    private final Map<String, Set<String>> heard = new ConcurrentHashMap<>();
    private final Task task = new Task("untaken-signals", this::runOnce);

    SignalListeners(Jobs jobs, SignalTypes types) {
        this.jobs = jobs;
        this.types = types;
        jobs.upkeep().onWorkers(task);
    }

    Optional<Binding> bind(ListenerMethod method) {
        return method.annotation(QueueSignalListener.class).map(annotation -> {
            String queue = method.resolve(annotation.queue());
            String signal = method.resolve(annotation.signal());
            jobs.enqueuer().checkQueue(queue);
            Signals.checkName(signal);
            Binding.payloadsOf(method, UntakenSignal.class).forEach(type -> types.note(queue, signal, type));
            if (heard.isEmpty()) {
                jobs.upkeep().whileAny(SignalRepository.ANY, task);
            }
            heard.computeIfAbsent(queue, name -> ConcurrentHashMap.newKeySet()).add(signal);
            return Binding.ofNews(
                    method,
                    queueFor(queue, signal),
                    Stored.class,
                    UntakenSignal.class,
                    (stored, job) -> new StoredSignal(
                            0,
                            stored.jobId(),
                            stored.name(),
                            jobs.values().decode(stored.payload()),
                            Instant.parse(stored.sentAt()),
                            Optional.ofNullable(stored.error())),
                    (stored, type) -> jobs.values().payloads().read(stored.payload(), type));
        });
    }

    boolean hears(String queue) {
        return heard.containsKey(queue);
    }

    /** Only in a transaction of Rowcall's own, since a caller's would lock gaps, or not see the latest signals. */
    void follow(Transaction tx, List<LinkedJob> left) {
        for (LinkedJob job : left) {
            if (hears(job.queue()) && !(job.outcome() instanceof Outcome.Parked)) {
                if (tx.passesOverLockedRows()) {
                    handOver(tx, job.queue(), job.id());
                } else {
                    tx.afterCommit(task::wake);
                }
            }
        }
    }

    /** For the test kit. */
    void catchUp() {
        for (boolean more = !heard.isEmpty(); more; ) {
            more = jobs.database().write(this::handOverPage);
        }
    }

    private Duration runOnce() {
        if (heard.isEmpty()) {
            return Task.UNTIL_WOKEN;
        }
        return jobs.database().inEngineTransaction(this::handOverPage) ? Duration.ZERO : Task.UNTIL_WOKEN;
    }

    /** The lock keeps a retry from giving the same signals to the workflow. Returns whether there may be more. */
    private boolean handOverPage(Transaction tx) {
        boolean more = false;
        for (Map.Entry<String, Set<String>> listeners : heard.entrySet()) {
            List<Long> ended = SignalRepository.of(tx).endedJobsWith(listeners.getKey(), listeners.getValue(), PAGE);
            Set<Long> held = new JobRepository(tx).tryLock(ended);
            ended.stream().filter(job -> !held.contains(job)).forEach(job -> handOver(tx, listeners.getKey(), job));
            more |= ended.size() == PAGE && held.isEmpty();
        }
        return more;
    }

    private void handOver(Transaction tx, String queue, long job) {
        SignalRepository signals = SignalRepository.of(tx);
        for (long id : signals.leftBy(job, queue, heard.getOrDefault(queue, Set.of()))) {
            signals.find(job, id)
                    .filter(signal -> signals.delete(job, signal))
                    .ifPresent(signal -> jobs.enqueuer()
                            .insertNews(
                                    tx,
                                    job,
                                    queueFor(queue, signal.name()),
                                    new Stored(
                                            job,
                                            signal.name(),
                                            signal.payload(),
                                            signal.sentAt().toString(),
                                            signal.error().orElse(null))));
        }
    }

    /** Where that would be no queue's name, it is made one, and ends in a hash. */
    private static String queueFor(String queue, String signal) {
        String name = queue + "-untaken-" + signal;
        String valid = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "-");
        return valid.equals(name) && name.length() <= QueueNames.MAX_LENGTH
                ? name
                : "%.55s-%08x".formatted(valid, name.hashCode());
    }
}
