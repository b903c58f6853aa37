package dev.rowcall.newsletter.smtp;

import jakarta.mail.Session;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import org.springframework.mail.javamail.JavaMailSenderImpl;

/** Sends over connections that stay open, and charges no mail with what is only its connection's fault. */
final class PooledRelay implements Relay {

    /** How often one mail moves to another connection. Each move closes one, so this is about a pool's worth. */
    private static final int MOST_MOVES = 100;

    private final Session session;
    private final ConnectionPool pool;
    private final ScheduledExecutorService writeTimer = new WriteTimer();

    PooledRelay(JavaMailSenderImpl settings, String protocol, int mailsPerConnection) {
        Session configured = SmtpSession.of(settings, protocol, writeTimer);
        this.session = configured;
        this.pool = new ConnectionPool(() -> new SmtpConnection(configured, protocol, settings), mailsPerConnection);
    }

    @Override
    public Session session() {
        return session;
    }

    @Override
    public void send(NewsletterMessage message) throws SmtpFailure, InterruptedException {
        for (int moves = 0; ; moves++) {
            ConnectionPool.Slot slot = pool.take();
            boolean reused = pool.hasCarriedMail(slot);
            boolean usable = false;
            try {
                deliver(slot, message);
                usable = true;
                return;
            } catch (SmtpFailure failure) {
                // Relays drop connections that are idle or have carried enough.
                boolean moveOn = (reused && failure.isBeforeRecipient())
                        || (failure.isConcurrencyLimit() && pool.doWithout(slot));
                if (!moveOn || moves == MOST_MOVES) {
                    usable = failure.leavesConnectionUsable();
                    tryOnProvenConnection(slot, message, failure);
                    usable = false;
                    pool.doWithout(slot);
                    return;
                }
            } finally {
                pool.giveBack(slot, usable);
            }
        }
    }

    @Override
    public void closeIdle(Duration idle) {
        pool.closeIdle(idle);
    }

    @Override
    public void close() {
        pool.closeIdle(Duration.ZERO);
        writeTimer.shutdown();
    }

    /** A relay that takes on an old connection what it refused on a new one limits connections, whatever its words. */
    private void tryOnProvenConnection(ConnectionPool.Slot refusedOn, NewsletterMessage message, SmtpFailure failure)
            throws SmtpFailure, InterruptedException {
        if (pool.isProven(refusedOn) || !failure.mayBeTheConnection()) {
            throw failure;
        }
        ConnectionPool.Slot proven = pool.takeProven().orElseThrow(() -> failure);
        boolean usable = false;
        try {
            deliver(proven, message);
            usable = true;
        } catch (SmtpFailure again) {
            usable = again.leavesConnectionUsable();
            throw again.isHangUp() ? failure : again;
        } finally {
            pool.giveBack(proven, usable);
        }
    }

    private void deliver(ConnectionPool.Slot slot, NewsletterMessage message) throws SmtpFailure {
        boolean accepted = false;
        try {
            slot.connection.deliver(message);
            accepted = true;
        } finally {
            pool.used(slot, accepted);
        }
    }
}
