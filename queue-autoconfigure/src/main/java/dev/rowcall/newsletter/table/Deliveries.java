package dev.rowcall.newsletter.table;

import dev.rowcall.engine.Handler;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.engine.Outcome;
import dev.rowcall.newsletter.suppression.SuppressionList;
import dev.rowcall.store.Database;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/** Stands before whoever sends on this node: skips suppressed recipients, and records why sending has stalled. */
public final class Deliveries {
    private static final int LONGEST_REASON = 1_000;

    /** A node that is still stalled meets its reason again within this time. */
    private static final Duration REMEMBERED = Duration.ofMinutes(2);

    private record Stall(String reason, long at) {}

    private final Database database;
    private volatile @Nullable Stall stall;

    public Deliveries(Database database) {
        this.database = database;
    }

    /** Why this node's latest mail could not be handed over, if that was no fault of its recipient. */
    public Optional<String> whyStalled() {
        return Optional.ofNullable(stall)
                .filter(latest -> System.nanoTime() - latest.at() < REMEMBERED.toNanos())
                .map(Stall::reason);
    }

    public Handler guard(Handler sender) {
        return batch -> {
            Delivery delivery = (Delivery) batch.get(0).content();
            if (isSuppressed(delivery)) {
                return Outcome.CANCELLED;
            }
            Outcome outcome;
            try {
                outcome = sender.handle(batch);
            } catch (RuntimeException error) {
                NotAttemptedException.in(error).ifPresent(cause -> stalled(delivery.newsletter, cause.reason()));
                throw error;
            }
            stall = null;
            if (delivery.newsletter.stalled.getAndSet(false)) {
                store(delivery.newsletter, null);
            }
            return outcome;
        };
    }

    private boolean isSuppressed(Delivery delivery) {
        try {
            return database.inEngineStatement(tx -> SuppressionList.find(tx, delivery.email()))
                    .isPresent();
        } catch (DataAccessException error) {
            throw new NotAttemptedException(error);
        }
    }

    private void stalled(OpenNewsletter newsletter, String reason) {
        stall = new Stall(reason, System.nanoTime());
        newsletter.stalled.set(true);
        store(
                newsletter,
                reason.substring(0, Math.min(reason.length(), LONGEST_REASON)).replace('\0', ' '));
    }

    /** Never throws, since the mail's own outcome matters more. */
    private void store(OpenNewsletter newsletter, @Nullable String reason) {
        try {
            database.unlessLocked(tx -> tx.update(
                    "update " + tx.table("newsletter")
                            + " set newsletter_stall = cast(? as varchar(1000)) where newsletter_id = ?",
                    reason == null ? null : tx.encoding().approximate(reason),
                    newsletter.row.id));
        } catch (DataAccessException error) {
            LoggerFactory.getLogger(Deliveries.class).debug("The newsletter's stall was not stored", error);
        }
    }
}
