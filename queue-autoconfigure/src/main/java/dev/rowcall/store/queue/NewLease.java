package dev.rowcall.store.queue;

import dev.rowcall.engine.EngineSettings;
import dev.rowcall.engine.port.ClaimRequest;
import java.time.Duration;

/**
 * The row for {@code rowcall_lease}.
 *
 * @param unless see {@link Gates#pauseQuery()}
 */
public record NewLease(long id, String queue, String node, Duration term, String unless) {

    public static NewLease of(ClaimRequest request, EngineSettings settings, Gates gates) {
        return new NewLease(request.leaseId(), request.queue(), settings.node(), settings.lease(), gates.pauseQuery());
    }
}
