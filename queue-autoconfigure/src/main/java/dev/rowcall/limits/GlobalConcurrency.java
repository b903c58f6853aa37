package dev.rowcall.limits;

import dev.rowcall.limits.store.PaceRepository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.Admission;
import dev.rowcall.store.queue.LeaseRepository;
import dev.rowcall.store.queue.QueueTable;
import java.time.Duration;

/**
 * Bounds a queue's claimed rows across all nodes. They are counted, not booked, so a dead node's slots come back with
 * its rows. An expired lease still counts until it is recovered, since its node may yet renew it.
 */
final class GlobalConcurrency implements Admission {

    /** Only slots that another node leaves unused are found this way. A node's own outcomes end the wait at once. */
    private static final Duration LOOK_AGAIN = Duration.ofMillis(100);

    private final QueueTable table;
    private final int limit;

    GlobalConcurrency(QueueTable table, int limit) {
        this.table = table;
        this.limit = limit;
    }

    @Override
    public Allowance admit(Transaction tx, String queue, int wanted) {
        new PaceRepository(tx).lock(queue);
        int free = (int) Math.max(0, limit - new LeaseRepository(tx).countClaimed(table, queue));
        return new Allowance(Math.min(wanted, free), taken -> taken == free ? LOOK_AGAIN : Duration.ZERO);
    }
}
