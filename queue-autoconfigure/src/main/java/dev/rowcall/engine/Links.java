package dev.rowcall.engine;

import org.jspecify.annotations.Nullable;

/**
 * What other jobs may be waiting for when a job ends.
 *
 * @param group the id of its group
 */
public record Links(
        String queue, @Nullable String orderKey, @Nullable Long group) {}
