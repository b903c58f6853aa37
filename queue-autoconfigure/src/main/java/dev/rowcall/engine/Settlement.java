package dev.rowcall.engine;

import java.util.List;

/** One outcome for some rows of one claim. */
public record Settlement(long leaseId, Outcome outcome, List<Long> ids) {}
