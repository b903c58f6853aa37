package dev.rowcall.engine;

import java.time.Duration;
import java.util.List;

/** The values in force for one queue on this node; {@code rowcall.queues.<name>.*} explains them. */
public record QueueSettings(
        int concurrency,
        int batchSize,
        int maxAttempts,
        int maxRecoveries,
        Duration timeout,
        Backoff backoff,
        List<Class<? extends Throwable>> noRetryFor) {}
