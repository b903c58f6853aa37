package dev.rowcall.engine;

import dev.rowcall.engine.port.LeaseStore;
import dev.rowcall.task.Task;
import dev.rowcall.task.TaskKind;
import dev.rowcall.task.Ticker;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Renews this node's leases while they hold rows, and deletes them afterwards. */
final class LeaseRenewalTask {

    private static final Logger log = LoggerFactory.getLogger(LeaseRenewalTask.class);
    private static final int RENEWALS_PER_LEASE = 4;
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

    private final LeaseStore store;
    private final long term;
    private final Set<Lease> leases = ConcurrentHashMap.newKeySet();

    // Chosen here, so that a claim needs no reply to know its lease. From a random start in 62 bits, nodes do not meet.
    private final AtomicLong nextId = new AtomicLong(new SecureRandom().nextLong() >>> 2);
    private final Ticker ticker;
    private final Runnable onKeep;
    private final Task task = new Task("renewal", this::runOnce).ofKind(TaskKind.LEASES);
    private long lastRenewal;
    private volatile boolean failing;

    LeaseRenewalTask(LeaseStore store, Duration term, Ticker ticker, Runnable onKeep) {
        this.onKeep = onKeep;
        this.ticker = ticker;
        this.lastRenewal = ticker.nanos();
        this.store = store;
        this.term = term.toNanos();
    }

    long nextLeaseId() {
        return nextId.incrementAndGet();
    }

    /** A lease that is not renewed until it is {@linkplain #keep kept}. */
    Lease granted(long id, int rows, long requestedAt) {
        return new Lease(id, rows, requestedAt + term, ticker);
    }

    Task task() {
        return task;
    }

    void keep(Lease lease) {
        leases.add(lease);
        task.runWithin(Duration.ofNanos(Math.min(LONGEST_PAUSE.toNanos(), term / RENEWALS_PER_LEASE)));
        onKeep.run();
    }

    boolean hasAny() {
        return !leases.isEmpty();
    }

    /** False from a renewal that failed to the next that works. Rows that were claimed meanwhile would be lost. */
    boolean canRenew() {
        return !failing;
    }

    Duration runOnce() {
        long interval = term / RENEWALS_PER_LEASE;
        if (ticker.nanos() - lastRenewal >= interval) {
            renew();
        }
        deleteEmptyLeases();
        return !hasAny()
                ? Task.UNTIL_WOKEN
                : Duration.ofNanos(Math.min(LONGEST_PAUSE.toNanos(), lastRenewal + interval - ticker.nanos()));
    }

    void deleteEmptyLeases() {
        List<Lease> empty = leases.stream().filter(lease -> !lease.holdsRows()).toList();
        if (!empty.isEmpty()) {
            store.delete(ids(empty));
            empty.forEach(leases::remove);
        }
    }

    private void renew() {
        leases.removeIf(Lease::isLost);
        long start = ticker.nanos();
        List<Lease> held = leases.stream().filter(Lease::holdsRows).toList();
        Set<Long> renewed;
        try {
            renewed = held.isEmpty() && !failing ? Set.of() : store.renew(ids(held));
        } catch (RuntimeException error) {
            failing = true;
            throw error;
        }
        failing = false;
        lastRenewal = start;
        for (Lease lease : held) {
            if (renewed.contains(lease.id())) {
                lease.renewedUntil(start + term);
            } else {
                lease.lose();
            }
        }
        if (renewed.size() < held.size()) {
            log.warn(
                    "{} of this node's leases were taken over, because it was frozen or cut off for longer than"
                            + " rowcall.lease. Their handlers are interrupted and their jobs run again",
                    held.size() - renewed.size());
        }
    }

    private static List<Long> ids(List<Lease> leases) {
        return leases.stream().map(Lease::id).toList();
    }
}
