package dev.rowcall.circuits.store;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code rowcall_circuit}.
 *
 * @param partition empty for the jobs with none
 * @param probeLease that of the latest probe, until it has failed
 * @param probing whether that lease is still there
 */
public record Circuit(
        String partition,
        int failures,
        boolean open,
        int probes,
        Duration untilProbe,
        @Nullable Long probeLease,
        boolean probing) {

    public boolean isProbe(long leaseId) {
        return probeLease != null && probeLease == leaseId;
    }

    public boolean wantsProbe() {
        return open && !probing && untilProbe.compareTo(Duration.ZERO) <= 0;
    }
}
