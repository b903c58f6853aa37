package dev.rowcall.flow;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.Values;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.SignalRepository;
import dev.rowcall.store.Transaction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Sends signals to workflows, in the caller's transaction. */
public final class Signals {

    private static final int LONGEST_NAME = 200;

    private final Submissions submissions;
    private final Values values;
    private final Successors successors;
    private final Consumer<Hint> announcer;

    Signals(Submissions submissions, Values values, Successors successors, Consumer<Hint> announcer) {
        this.submissions = submissions;
        this.values = values;
        this.successors = successors;
        this.announcer = announcer;
    }

    /** For that of a signal or a step. */
    public static void checkName(@Nullable String name) {
        Assert.isTrue(
                name != null
                        && !name.isBlank()
                        && name.length() <= LONGEST_NAME
                        && name.codePoints()
                                .noneMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE),
                () -> "The name of a step or signal must have 1 to %d characters that can be stored, and not be blank"
                        .formatted(LONGEST_NAME));
    }

    boolean send(long job, String name, Object payload) {
        String json = prepare("of job " + job, name, payload);
        return submissions.submit(tx -> send(tx, job, name, json));
    }

    boolean send(String queue, String uniqueKey, String name, Object payload) {
        QueueNames.check(queue);
        String key = JobOptions.defaults().withUniqueKey(uniqueKey).uniqueKey().orElseThrow();
        String json = prepare(queue, name, payload);
        return submissions.submit(tx -> SignalRepository.of(tx)
                .jobWithKey(queue, key)
                .filter(job -> send(tx, job, name, json))
                .isPresent());
    }

    private String prepare(String queue, String name, Object payload) {
        checkName(name);
        Assert.notNull(
                payload, () -> "The payload of the signal '" + name + "' is null. Pass true if it has nothing to say");
        return values.write("signal", queue, payload);
    }

    private boolean send(Transaction tx, long job, String name, String json) {
        SignalRepository.Sent sent = SignalRepository.of(tx).send(job, name, json);
        if (sent.stored()) {
            tx.afterCommit(() -> sent.woken()
                    .ifPresentOrElse(announcer, successors.workflows().task()::wake));
        }
        return sent.stored();
    }
}
