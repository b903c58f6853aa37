package dev.rowcall.newsletter.sending;

import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.RecipientStatus;
import dev.rowcall.newsletter.store.Addressee;
import dev.rowcall.newsletter.store.NewsletterStore;
import dev.rowcall.newsletter.store.RecipientRepository;
import dev.rowcall.newsletter.suppression.SuppressionList;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** For the test kit: sends newsletters into a list, on the calling thread and in its transaction. */
final class CapturedSending {

    private final Database database;
    private final Mails mails;
    private final FinishedEvents events;

    CapturedSending(Database database, Mails mails, FinishedEvents events) {
        this.database = database;
        this.mails = mails;
        this.events = events;
    }

    List<NewsletterDelivery> sendAll() {
        List<NewsletterDelivery> sent = new ArrayList<>();
        for (long id : database.read(tx -> NewsletterStore.newsletters(tx).due())) {
            if (database.write(tx -> send(tx, id, sent))) {
                events.publish(id, database.read(tx -> NewsletterSnapshot.read(tx, id, mails.defaults())));
            }
        }
        return sent;
    }

    /** Returns whether that finished the newsletter. */
    private boolean send(Transaction tx, long id, List<NewsletterDelivery> sent) {
        RecipientRepository recipients = new RecipientRepository(tx);
        Map<Long, Addressee> unsent = recipients.unsent(id);
        if (unsent.isEmpty()) {
            return false;
        }
        OpenNewsletter newsletter =
                new OpenNewsletter(NewsletterStore.newsletters(tx).findIfDue(id).orElseThrow(), mails);
        unsent.forEach((recipient, to) -> {
            Optional<String> skipped = SuppressionList.whySkipped(tx, to.email());
            if (skipped.isEmpty()) {
                Delivery mail = newsletter.of(recipient, to, null);
                // Now, so that a mail which cannot be made fails the test here.
                mail.content();
                sent.add(mail);
            }
            recipients.end(
                    recipient,
                    skipped.isPresent() ? RecipientStatus.SKIPPED : RecipientStatus.SENT,
                    skipped.orElse(null));
        });
        return NewsletterStatusTask.finish(tx, id);
    }
}
