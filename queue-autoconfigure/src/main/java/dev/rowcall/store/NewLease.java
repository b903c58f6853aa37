package dev.rowcall.store;

import dev.rowcall.engine.EngineSettings;
import dev.rowcall.engine.port.ClaimRequest;
import java.time.Duration;

/** The row for {@code rowcall_lease}. */
public record NewLease(long id, String queue, String node, Duration term) {

    public static NewLease of(ClaimRequest request, EngineSettings settings) {
        return new NewLease(request.leaseId(), request.queue(), settings.node(), settings.lease());
    }
}
