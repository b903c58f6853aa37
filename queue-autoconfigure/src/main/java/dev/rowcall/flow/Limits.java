package dev.rowcall.flow;

import org.jspecify.annotations.Nullable;

/** The limits that a node applies to a queue. */
public record Limits(@Nullable String rateLimit, @Nullable Integer globalConcurrency) {}
