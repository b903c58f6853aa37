package dev.rowcall.limits;

import dev.rowcall.limits.store.PaceRepository;
import dev.rowcall.settings.Rate;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.Admission;
import java.time.Duration;

/**
 * Spaces a queue's starts evenly across all nodes. The queue's row holds when the next start is allowed. A claim takes
 * the starts that have come due, and moves that time on.
 */
record RateLimit(Rate rate) implements Admission {

    @Override
    public Allowance admit(Transaction tx, String queue, int wanted) {
        PaceRepository.Pace pace = new PaceRepository(tx).lockAndRead(queue);
        AllowedStarts starts = AllowedStarts.of(rate, pace.nextStart(), pace.now());
        return new Allowance((int) Math.min(wanted, starts.due()), taken -> {
            AllowedStarts left = starts.after(taken);
            if (left.next() != pace.nextStart()) {
                new PaceRepository(tx).setNextStart(queue, left.next());
            }
            return left.due() > 0 ? Duration.ZERO : left.untilNext();
        });
    }
}
