package dev.rowcall.engine;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes over the rows of nodes that stopped renewing their leases. */
final class RecoveryTask {

    private static final Logger log = LoggerFactory.getLogger(RecoveryTask.class);
    private static final int CHECKS_PER_LEASE = 12;

    private final LeaseStore store;
    private final Duration lease;
    private final Consumer<Hint> announcer;
    private final EngineObserver observer;
    private long lastContact = System.nanoTime();

    RecoveryTask(LeaseStore store, Duration lease, Consumer<Hint> announcer, EngineObserver observer) {
        this.store = store;
        this.lease = lease;
        this.announcer = announcer;
        this.observer = observer;
    }

    Duration recoverExpired() {
        boolean expired = store.anyExpired();
        long silence = System.nanoTime() - lastContact;
        lastContact = System.nanoTime();
        if (silence > lease.toNanos() * 2 / 3) {
            // After an outage every lease has expired, though its node may be well. Let those nodes renew first.
            return lease.dividedBy(2);
        }
        if (expired) {
            report(store.recoverExpired());
            return Duration.ofMillis(10);
        }
        return lease.dividedBy(CHECKS_PER_LEASE);
    }

    /** Rare, and a scan of all PROCESSING rows, so it runs less often and apart from the rest. */
    Duration recoverOrphans() {
        List<LeaseStore.Recovered> recovered = store.recoverOrphans();
        report(recovered);
        return recovered.isEmpty() ? lease.dividedBy(2) : Duration.ZERO;
    }

    private void report(List<LeaseStore.Recovered> recovered) {
        for (LeaseStore.Recovered lane : recovered) {
            log.warn(
                    "Recovered {} jobs of queue {} whose node is gone. They run again, with no attempt spent",
                    lane.count(),
                    lane.first().queue());
            announcer.accept(lane.first());
            observer.recovered(lane.first().queue(), lane.count());
        }
    }
}
