package dev.rowcall.engine;

import dev.rowcall.task.Backoff;
import java.time.Duration;
import java.util.List;

/** The values in force for one queue on this node; {@code rowcall.queues.<name>.*} explains them. A handler's call takes up to {@code batch} rows. */
public record QueueSettings(
        int concurrency,
        int batchSize,
        int batch,
        int maxAttempts,
        int maxRecoveries,
        Duration timeout,
        Backoff backoff,
        List<Class<? extends Throwable>> noRetryFor) {}
