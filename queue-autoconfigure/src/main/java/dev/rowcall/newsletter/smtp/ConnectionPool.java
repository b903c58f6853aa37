package dev.rowcall.newsletter.smtp;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** This node's connections to the relay: one per worker, or as many as the relay allows. */
final class ConnectionPool {

    /** After this long at a limit, one more connection is tried. */
    private static final long RETRY_LIMIT_NANOS = Duration.ofSeconds(5).toNanos();

    /** A connection and what is known of it. The fields change under the pool's lock, and while it is busy only by its taker. */
    static final class Slot {
        final SmtpConnection connection;
        private int mails;
        private boolean proven;
        private boolean busy = true;
        private long idleSince;

        private Slot(SmtpConnection connection) {
            this.connection = connection;
        }
    }

    private final Supplier<SmtpConnection> connections;
    private final int mailsPerConnection;
    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final List<Slot> open = new ArrayList<>();
    private int limit = Integer.MAX_VALUE;
    private long limitedAt;

    ConnectionPool(Supplier<SmtpConnection> connections, int mailsPerConnection) {
        this.connections = connections;
        this.mailsPerConnection = mailsPerConnection;
    }

    /** An idle connection, or a new one. At the limit it waits for one. */
    Slot take() throws InterruptedException {
        lock.lock();
        try {
            while (true) {
                Optional<Slot> idle = takeIdle(slot -> true);
                if (idle.isPresent()) {
                    return idle.get();
                }
                if (open.size() == limit && System.nanoTime() - limitedAt > RETRY_LIMIT_NANOS) {
                    limitTo(limit + 1);
                }
                if (open.size() < limit) {
                    Slot made = new Slot(connections.get());
                    open.add(made);
                    return made;
                }
                changed.await();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Another connection on which the relay has taken mail. It waits for one while there is one, or may soon be. */
    Optional<Slot> takeProven() throws InterruptedException {
        lock.lock();
        try {
            while (true) {
                Optional<Slot> idle = takeIdle(slot -> slot.proven);
                if (idle.isPresent() || open.stream().noneMatch(slot -> slot.proven || slot.mails == 0)) {
                    return idle;
                }
                changed.await();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Notes what became of a mail on the connection. */
    void used(Slot slot, boolean accepted) {
        change(() -> {
            slot.mails++;
            slot.proven |= accepted;
        });
    }

    boolean isProven(Slot slot) {
        return slot.proven;
    }

    boolean hasCarriedMail(Slot slot) {
        return slot.mails > 0;
    }

    void giveBack(Slot slot, boolean usable) {
        if (!usable || slot.connection.hasEnded() || slot.mails >= mailsPerConnection) {
            close(slot);
            return;
        }
        change(() -> {
            slot.busy = false;
            slot.idleSince = System.nanoTime();
        });
    }

    /** Makes do with the connections other than this one. Returns false if there are none. */
    boolean doWithout(Slot slot) {
        lock.lock();
        try {
            int others = open.size() - (open.contains(slot) ? 1 : 0);
            limitTo(Math.max(1, Math.min(limit, others)));
            return others > 0;
        } finally {
            lock.unlock();
        }
    }

    void closeIdle(Duration unused) {
        List<Slot> stale = new ArrayList<>();
        change(() -> open.stream()
                .filter(slot -> !slot.busy && System.nanoTime() - slot.idleSince >= unused.toNanos())
                .forEach(slot -> {
                    slot.busy = true;
                    stale.add(slot);
                }));
        stale.forEach(this::close);
    }

    private void close(Slot slot) {
        try {
            slot.connection.quit();
        } finally {
            change(() -> open.remove(slot));
        }
    }

    private void limitTo(int most) {
        limit = most;
        limitedAt = System.nanoTime();
    }

    /** The oldest first, so that connections which are not needed fall idle. */
    private Optional<Slot> takeIdle(Predicate<Slot> fits) {
        for (Slot slot : open) {
            if (!slot.busy && fits.test(slot)) {
                slot.busy = true;
                return Optional.of(slot);
            }
        }
        return Optional.empty();
    }

    private void change(Runnable step) {
        lock.lock();
        try {
            step.run();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
