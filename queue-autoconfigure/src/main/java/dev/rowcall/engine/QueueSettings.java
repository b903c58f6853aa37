package dev.rowcall.engine;

import dev.rowcall.StepOptions;
import dev.rowcall.task.Backoff;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The values in force for one queue on this node; {@code rowcall.queues.<name>.*} explains them. A handler's call takes up to {@code batch} rows. */
public record QueueSettings(
        int concurrency,
        int batchSize,
        int batch,
        int maxAttempts,
        int maxRecoveries,
        Duration timeout,
        Backoff backoff,
        List<Class<? extends Throwable>> noRetryFor) {

    /** With the retry rules that a step has of its own. */
    public QueueSettings with(StepOptions step) {
        return new QueueSettings(
                concurrency,
                batchSize,
                batch,
                step.maxAttempts().orElse(maxAttempts),
                maxRecoveries,
                timeout,
                new Backoff(
                        step.initialBackoff().orElse(backoff.initial()),
                        backoff.multiplier(),
                        step.maxBackoff().orElse(backoff.max())),
                Stream.concat(noRetryFor.stream(), step.noRetryFor().stream()).toList());
    }
}
