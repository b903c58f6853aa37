package dev.rowcall.workflow.store;

import dev.rowcall.UntakenSignal;
import java.time.Instant;
import java.util.Optional;

/** A row of {@code rowcall_signal}. */
public record StoredSignal(long id, long jobId, String name, String payload, Instant sentAt, Optional<String> error)
        implements UntakenSignal {}
