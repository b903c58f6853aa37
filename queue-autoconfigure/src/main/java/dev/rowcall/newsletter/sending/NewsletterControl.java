package dev.rowcall.newsletter.sending;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.store.NewsletterRepository;
import dev.rowcall.newsletter.store.NewsletterStore;
import dev.rowcall.newsletter.store.RecipientRepository;
import dev.rowcall.newsletter.store.StoredNewsletter;
import dev.rowcall.store.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** Changes a newsletter's status on request. */
public final class NewsletterControl {

    private final Consumer<Hint> announcer;
    private final FinishedEvents events;

    public NewsletterControl(Consumer<Hint> announcer, FinishedEvents events) {
        this.announcer = announcer;
        this.events = events;
    }

    boolean start(Transaction tx, long id, Instant at) {
        return open(tx, id, NewsletterRepository.Guard.NOT_BEGUN, at);
    }

    boolean resume(Transaction tx, long id) {
        Instant planned = NewsletterStore.newsletters(tx)
                .find(id)
                .map(StoredNewsletter::sendAt)
                .orElse(Instant.EPOCH);
        return open(tx, id, NewsletterRepository.Guard.PAUSED, planned);
    }

    boolean pause(Transaction tx, long id) {
        return NewsletterStore.newsletters(tx).set(id, NewsletterStatus.PAUSED, NewsletterRepository.Guard.UNDER_WAY);
    }

    boolean cancel(Transaction tx, long id) {
        return NewsletterStore.newsletters(tx)
                .set(id, NewsletterStatus.CANCELLED, NewsletterRepository.Guard.UNFINISHED);
    }

    long retryFailed(Transaction tx, long id) {
        int retried = new RecipientRepository(tx).retryFailed(id);
        gainedRecipients(tx, id);
        return retried;
    }

    long retryDeferred(Transaction tx, long id) {
        announce(tx, id);
        return new RecipientRepository(tx).retryDeferred(id);
    }

    /** Reopens it at once if it was SENT, so that it finishes again however quickly they are sent. */
    void gainedRecipients(Transaction tx, long id) {
        NewsletterStore.newsletters(tx)
                .set(id, NewsletterStatus.PROCESSING, NewsletterRepository.Guard.GAINED_RECIPIENTS);
        announce(tx, id);
    }

    /** The send time is never in the past, so that wait times do not count the time spent as a draft or paused. */
    private boolean open(Transaction tx, long id, NewsletterRepository.Guard guard, Instant planned) {
        NewsletterRepository newsletters = NewsletterStore.newsletters(tx);
        Instant now = tx.now();
        if (!planned.isAfter(now) && newsletters.finishIfEmpty(id, guard)) {
            events.afterCommit(tx, id);
            return true;
        }
        announce(tx, id);
        return newsletters.start(id, planned.isAfter(now) ? planned : now, guard);
    }

    private void announce(Transaction tx, long id) {
        tx.announceAfterCommit(List.of(Hint.due(Newsletters.QUEUE, Lane.of(id), Position.START)), announcer);
    }
}
