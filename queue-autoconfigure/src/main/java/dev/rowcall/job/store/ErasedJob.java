package dev.rowcall.job.store;

import org.jspecify.annotations.Nullable;

/** What a job was known by. */
public record ErasedJob(
        long id,
        String queue,
        @Nullable String uniqueKey,
        @Nullable String orderKey,

        boolean ended) {}
