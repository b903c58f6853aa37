package dev.rowcall.workflow;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.TodoList;
import dev.rowcall.job.Values;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Transaction;
import dev.rowcall.workflow.store.SignalRepository;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Sends signals to workflows, in the caller's transaction. */
public record Signals(Enqueuer enqueuer, Values values, TodoList todos, Consumer<Hint> announcer) {

    private static final int LONGEST_NAME = 200;

    /** For that of a signal or a step. */
    static void checkName(@Nullable String name) {
        Assert.isTrue(
                name != null
                        && !name.isBlank()
                        && name.length() <= LONGEST_NAME
                        && name.codePoints()
                                .noneMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE),
                () -> "The name of a step or signal must have 1 to %d characters that can be stored, and not be blank"
                        .formatted(LONGEST_NAME));
    }

    /** By the rules for a job's. */
    static String checkKey(String queue, String uniqueKey) {
        QueueNames.check(queue);
        return JobOptions.defaults().withUniqueKey(uniqueKey).uniqueKey().orElseThrow();
    }

    public boolean signal(long job, String name, Object payload) {
        String json = prepare("of job " + job, name, payload);
        return enqueuer.submit(tx -> send(tx, job, name, json));
    }

    public boolean signal(String queue, String uniqueKey, String name, Object payload) {
        String key = checkKey(queue, uniqueKey);
        String json = prepare(queue, name, payload);
        return enqueuer.submit(tx -> SignalRepository.of(tx)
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
            tx.afterCommit(() -> sent.woken().ifPresentOrElse(announcer, todos.task()::wake));
        }
        return sent.stored();
    }
}
