package dev.rowcall.newsletter.sending;

import dev.rowcall.NonRetryableException;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.listener.Listener;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.relay.Evidence;
import dev.rowcall.newsletter.relay.LastReply;
import dev.rowcall.newsletter.relay.RefusalException;
import dev.rowcall.newsletter.relay.Standing;
import dev.rowcall.newsletter.store.RefusalRepository;
import dev.rowcall.newsletter.suppression.SuppressionList;
import dev.rowcall.store.Database;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.util.Assert;
import org.springframework.util.ConcurrentLruCache;

/**
 * Stands before whoever sends on this node. It skips suppressed recipients, lets only probes through during a stall, and
 * turns refusals into outcomes by the {@link Evidence}.
 */
public final class Deliveries {

    /** With nobody left to probe, so many refused recipients fail with no other evidence. */
    private static final int FEW = 10;

    /** How long a refused recipient waits if no acceptance calls it back sooner. */
    private static final Duration AFTER_REFUSAL = Duration.ofSeconds(3);

    private static final int MOST_NEWSLETTERS = 1_000;

    private final Database database;
    private final Stalls stalls;
    private final TestMails tests;
    private final SendingOrder order;
    private final ConcurrentLruCache<Long, Evidence> evidence =
            new ConcurrentLruCache<>(MOST_NEWSLETTERS, newsletter -> new Evidence(System::nanoTime));

    Deliveries(Database database, Stalls stalls, TestMails tests, Consumer<Hint> announcer) {
        this.tests = tests;
        this.database = database;
        this.stalls = stalls;
        this.order = new SendingOrder(database, announcer);
    }

    /** Throws unless the listener takes deliveries exactly if it is that of the recipients. */
    public static void checkPayload(Listener listener, boolean ofRecipients) {
        Assert.isTrue(
                ofRecipients == listener.payloadType().equals(NewsletterDelivery.class),
                "The listener of the queue 'newsletter', and no other, takes a NewsletterDelivery, unless rowcall.newsletter.enabled is false");
    }

    void check(Listener listener) {
        boolean ofRecipients = listener.queue().equals(Newsletters.QUEUE);
        checkPayload(listener, ofRecipients);
        Assert.isTrue(
                !ofRecipients || listener.batch() == null,
                "The queue 'newsletter' takes no batch listener, since each delivery is committed before the next");
        Assert.isTrue(
                !ofRecipients || listener.kind() == Listener.Kind.PLAIN,
                "The listener of the queue 'newsletter' must return void, since a delivery is no job and keeps no result or steps");
    }

    Handler wrap(Listener listener, Handler sender) {
        if (!listener.queue().equals(Newsletters.QUEUE)) {
            return sender;
        }
        tests.sendWith((payloads, batch) -> listener.code().run(payloads, batch, null));
        return batch -> {
            Delivery delivery = (Delivery) batch.get(0).content();
            Optional<String> skipped = orNotAttempted(
                    () -> database.inEngineStatement(tx -> SuppressionList.whySkipped(tx, delivery.email())));
            if (skipped.isPresent()) {
                return new Outcome.Cancelled(false, skipped.get());
            }
            if (delivery.lastReply.standing() == Standing.CONFIRMED) {
                throw new NonRetryableException(delivery.lastReply.text());
            }
            Evidence seen = evidence.get(delivery.newsletterId());
            seen.restBeforeSending().ifPresent(rest -> {
                throw new NotAttemptedException(stalls.reason(delivery.newsletter), null, rest);
            });
            return new Trial(batch.get(0), delivery, seen).sendWith(sender);
        };
    }

    private static <T> T orNotAttempted(Supplier<T> query) {
        try {
            return query.get();
        } catch (DataAccessException outage) {
            throw new NotAttemptedException(outage);
        }
    }

    /** One try at one recipient. */
    private final class Trial {
        private final Attempt attempt;
        private final Delivery delivery;
        private final Evidence seen;
        private final long began = System.nanoTime();

        Trial(Attempt attempt, Delivery delivery, Evidence seen) {
            this.attempt = attempt;
            this.delivery = delivery;
            this.seen = seen;
        }

        Outcome sendWith(Handler sender) throws Exception {
            Outcome outcome;
            try {
                outcome = sender.handle(List.of(attempt));
            } catch (RuntimeException error) {
                NotAttemptedException.in(error).ifPresent(cause -> {
                    stalls.report(delivery.newsletter, cause.reason());
                    throw new NotAttemptedException(cause.reason(), error, seen.stall());
                });
                RefusalException refusal = RefusalException.in(error).orElseThrow(() -> error);
                return orNotAttempted(() -> refused(refusal));
            }
            order.follow(attempt, seen.accepted(began, delivery.lastReply));
            if (!seen.isStalled()) {
                stalls.clear(delivery.newsletter);
            }
            return outcome;
        }

        /** Throws where the refusal spends an attempt. */
        private Outcome refused(RefusalException refusal) {
            boolean temporary = refusal.isTemporary() && attempt.attempt() < attempt.maxAttempts();
            if (!temporary && endsRecipient(refusal)) {
                seen.resume();
                stalls.clear(delivery.newsletter);
                throw new NonRetryableException(Standing.CONFIRMED.describe(refusal.reply()), refusal);
            }
            order.lineUp(
                    attempt, seen, seen.refused(attempt.id(), refusal.reply(), temporary, delivery.lastReply, began));
            if (seen.isStalled()) {
                stalls.report(delivery.newsletter, "the relay takes no mail: " + refusal.reply());
            } else if (temporary) {
                throw refusal;
            }
            LastReply reply = new LastReply(Evidence.standingAfter(delivery.lastReply), refusal.reply());
            database.unlessLocked(tx -> new RefusalRepository(tx).record(attempt.id(), reply));
            delivery.afterSettlement = () -> seen.released(attempt.id());
            return new Outcome.Released(AFTER_REFUSAL);
        }

        /** Decides where no acceptance can follow, and begins a stall if the recipient may not fail. */
        private boolean endsRecipient(RefusalException refusal) {
            long newsletter = delivery.newsletterId();
            Standing standing = delivery.lastReply.standing();
            if (standing == Standing.DEFERRED && refusal.isTemporary() && !seen.isStalled()) {
                // Its retries are spent, and none of them met a stall.
                return database.inEngineTransaction(tx -> new RefusalRepository(tx).anySent(newsletter));
            }
            if (!standing.isRefused() || seen.acceptedWithin(AFTER_REFUSAL)) {
                return false;
            }
            RefusalRepository.Left left =
                    database.inEngineTransaction(tx -> new RefusalRepository(tx).left(newsletter));
            if (left.untried() > 0) {
                return false;
            }
            boolean proven = standing == Standing.SUSPECT && seen.isBelieved(refusal.reply());
            if ((proven || left.refused() <= FEW)
                    && database.inEngineTransaction(tx -> new RefusalRepository(tx).anySent(newsletter))) {
                return true;
            }
            seen.stall();
            return false;
        }
    }
}
