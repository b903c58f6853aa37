package dev.rowcall.engine;

import dev.rowcall.engine.port.DatabaseRef;
import dev.rowcall.engine.port.LeaseStore;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes over the rows of nodes that stopped renewing their leases. */
final class RecoveryTask {

    private static final Logger log = LoggerFactory.getLogger(RecoveryTask.class);
    private static final int CHECKS_PER_LEASE = 12;
    private static final int PAUSE_PER_COST = 100;

    private final LeaseStore store;
    private final Duration lease;
    private final NodeServices node;
    private final DatabaseRef database;
    private long lastContact;
    private long notBefore;
    private long noOrphansBefore;

    RecoveryTask(LeaseStore store, Duration lease, NodeServices node, DatabaseRef database) {
        this.database = database;
        this.store = store;
        this.lease = lease;
        this.node = node;
        this.lastContact = node.ticker().nanos();
    }

    Duration runOnce() {
        if (notBefore > node.ticker().nanos()) {
            return Duration.ofNanos(notBefore - node.ticker().nanos());
        }
        boolean expired = store.anyExpired();
        long silence = node.ticker().nanos() - lastContact;
        lastContact = node.ticker().nanos();
        if (silence > lease.toNanos() * 2 / 3) {
            // After an outage every lease has expired, though its node may be well. Let those nodes renew first.
            notBefore = lastContact + lease.toNanos() / 2;
            return lease.dividedBy(2);
        }
        if (expired) {
            report(store.recoverExpired());
            return Duration.ofMillis(10);
        }
        return database.idlePause(lease.dividedBy(CHECKS_PER_LEASE));
    }

    /** An orphan is a PROCESSING row with no lease. They are rare and take a scan to find, so this runs less often. */
    Duration runOnceForOrphans() {
        long start = node.ticker().nanos();
        if (noOrphansBefore > start) {
            return database.idlePause(Duration.ofNanos(noOrphansBefore - start));
        }
        List<LeaseStore.Recovered> recovered = store.recoverOrphans();
        report(recovered);
        if (!recovered.isEmpty()) {
            return Duration.ZERO;
        }
        // An old snapshot makes the scan slow.
        long now = node.ticker().nanos();
        long rest = Math.max(lease.toNanos() / 2, Math.min((now - start) * PAUSE_PER_COST, 2 * lease.toNanos()));
        noOrphansBefore = now + rest;
        return database.idlePause(Duration.ofNanos(rest));
    }

    private void report(List<LeaseStore.Recovered> recovered) {
        for (LeaseStore.Recovered lane : recovered) {
            log.warn(
                    "Recovered {} jobs of queue {}{} whose node is gone. They run again, with no attempt spent",
                    lane.count(),
                    lane.first().queue(),
                    database.label());
            node.announcer().accept(lane.first());
            node.observer().recovered(lane.first().queue(), lane.count());
        }
    }
}
