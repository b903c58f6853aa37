package dev.rowcall.workflow;

import dev.rowcall.JobOptions;
import dev.rowcall.UniqueScope;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.TodoList;
import dev.rowcall.job.Values;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Transaction;
import dev.rowcall.workflow.store.SignalIdRepository;
import dev.rowcall.workflow.store.SignalRepository;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.util.Assert;

/** Sends signals to workflows, in the caller's transaction. */
public record Signals(Enqueuer enqueuer, Values values, TodoList todos, Consumer<Hint> announcer) {

    private static final int LONGEST_NAME = 200;
    private static final int MOST_TRIES = 3;

    private record NewSignal(
            String name, String json, @Nullable String id) {
        NewSignal withId(String given) {
            check("id of a signal", given);
            return new NewSignal(name, json, given);
        }
    }

    /** For that of a signal or a step. */
    static void checkName(@Nullable String name) {
        check("name of a step or signal", name);
    }

    private static void check(String what, @Nullable String name) {
        Assert.isTrue(
                name != null
                        && !name.isBlank()
                        && name.length() <= LONGEST_NAME
                        && name.codePoints()
                                .noneMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE),
                () -> "The %s must have 1 to %d characters that can be stored, and not be blank"
                        .formatted(what, LONGEST_NAME));
    }

    /** By the rules for a job's. */
    static String checkKey(String queue, String uniqueKey) {
        QueueNames.check(queue);
        return JobOptions.defaults().withUniqueKey(uniqueKey).uniqueKey().orElseThrow();
    }

    public boolean signal(long job, String name, Object payload) {
        return queueOf(job)
                .filter(queue -> signal(job, prepare(queue, name, payload)))
                .isPresent();
    }

    public boolean signal(long job, String name, Object payload, String signalId) {
        return queueOf(job)
                .filter(queue -> signal(job, prepare(queue, name, payload).withId(signalId)))
                .isPresent();
    }

    public boolean signal(String queue, String uniqueKey, String name, Object payload) {
        return signal(queue, checkKey(queue, uniqueKey), prepare(queue, name, payload));
    }

    public boolean signal(String queue, String uniqueKey, String name, Object payload, String signalId) {
        return signal(
                queue, checkKey(queue, uniqueKey), prepare(queue, name, payload).withId(signalId));
    }

    public long enqueueAndSignal(String queue, Object payload, JobOptions options, String name, Object signal) {
        return enqueueAndSignal(queue, enqueuer.prepare(queue, payload, options), prepare(queue, name, signal));
    }

    public long enqueueAndSignal(
            String queue, Object payload, JobOptions options, String name, Object signal, String signalId) {
        return enqueueAndSignal(
                queue,
                enqueuer.prepare(queue, payload, options),
                prepare(queue, name, signal).withId(signalId));
    }

    private boolean signal(long job, NewSignal signal) {
        return enqueuer.submit(tx -> send(tx, job, signal, true));
    }

    private boolean signal(String queue, String key, NewSignal signal) {
        return enqueuer.submit(tx -> receiver(tx, queue, key, signal).isPresent()
                || SignalRepository.of(tx)
                        .jobWithKey(queue, key)
                        .filter(job -> send(tx, job, signal, true))
                        .isPresent());
    }

    private long enqueueAndSignal(String queue, NewJob job, NewSignal signal) {
        Enqueuer.refuseFollowUp(job.options());
        String key = job.options()
                .uniqueKey()
                .filter(any -> job.options().uniqueScope() == UniqueScope.UNFINISHED)
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                "The options need a unique key of the scope UNFINISHED, by which the workflow is found while it runs"));
        return enqueuer.submit(tx -> {
            try {
                return tx.allOrNothing(() -> startAndSend(tx, queue, key, job, signal));
            } catch (DuplicateKeyException repeat) {
                return receiver(tx, queue, key, signal).orElseThrow(() -> repeat);
            }
        });
    }

    private long startAndSend(Transaction tx, String queue, String key, NewJob job, NewSignal signal) {
        // The holder may end between the two calls. The next try then starts another.
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            long id = enqueuer.store(tx, queue, List.of(job)).get(0);
            // Asked only now, since the enqueue may have waited for the transaction of the first delivery.
            if (receiver(tx, queue, key, signal).isPresent()) {
                throw new DuplicateKeyException("A job has had this signal");
            }
            if (send(tx, id, signal, false)) {
                return id;
            }
        }
        throw new IllegalStateException(
                "Nothing was stored, because the workflow with the key '%s' is undoing its steps. Try again once it has ended"
                        .formatted(key));
    }

    /** Only a codec needs it, so it is not asked for otherwise.  */
    private Optional<String> queueOf(long job) {
        return !values.payloads().codec().isPresent()
                ? Optional.of("of job " + job)
                : enqueuer.database().read(tx -> new JobRepository(tx).queueOf(job));
    }

    private NewSignal prepare(String queue, String name, Object payload) {
        checkName(name);
        Assert.notNull(
                payload, () -> "The payload of the signal '" + name + "' is null. Pass true if it has nothing to say");
        return new NewSignal(name, values.write("signal", queue, payload), null);
    }

    private static Optional<Long> receiver(Transaction tx, String queue, String key, NewSignal signal) {
        return Optional.ofNullable(signal.id())
                .flatMap(id -> new SignalIdRepository(tx).receiver(queue, key, signal.name(), id));
    }

    private boolean send(Transaction tx, long job, NewSignal signal, boolean last) {
        String id = signal.id();
        if (id != null && !new SignalIdRepository(tx).addIfNew(job, signal.name(), id)) {
            return true;
        }
        SignalRepository.Sent sent =
                SignalRepository.of(tx).send(job, signal.name(), signal.json(), last && id == null);
        if (sent.stored()) {
            tx.afterCommit(() -> sent.woken().ifPresentOrElse(announcer, todos.task()::wake));
        } else if (id != null) {
            new SignalIdRepository(tx).remove(job, signal.name(), id);
        }
        return sent.stored();
    }
}
