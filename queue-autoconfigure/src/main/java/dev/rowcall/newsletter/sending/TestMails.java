package dev.rowcall.newsletter.sending;

import dev.rowcall.BatchHandler;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.recipients.Mailbox;
import dev.rowcall.newsletter.relay.LastReply;
import dev.rowcall.newsletter.store.Addressee;
import dev.rowcall.newsletter.store.NewsletterStore;
import dev.rowcall.newsletter.store.StoredNewsletter;
import dev.rowcall.newsletter.suppression.SuppressionList;
import dev.rowcall.store.Database;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Shows and sends a newsletter's mail outside the queue, with the name and columns of one of its recipients. */
public final class TestMails {
    private final Database database;
    private final String databaseName;
    private final Mails mails;
    private volatile @Nullable BatchHandler<Object> sender;

    TestMails(Database database, String databaseName, Mails mails) {
        this.database = database;
        this.databaseName = databaseName;
        this.mails = mails;
    }

    void sendWith(BatchHandler<Object> listener) {
        sender = listener;
    }

    Optional<NewsletterDelivery> preview(long id) {
        return database.read(tx -> NewsletterStore.newsletters(tx)
                .find(id)
                .flatMap(row -> NewsletterStore.addresses(tx)
                        .first(id)
                        .map(first -> delivery(row, first.getKey(), first.getValue(), mails.links()::previewUrl))));
    }

    void send(long id, Mailbox address) {
        BatchHandler<Object> listener = sender;
        Assert.state(
                listener != null,
                "This node has no sender. Set spring.mail.host, or add a @QueueListener(\"newsletter\") method");
        Delivery delivery = database.read(tx -> {
            StoredNewsletter row = NewsletterStore.newsletters(tx).require(id);
            Assert.isTrue(
                    SuppressionList.whySkipped(tx, address.address()).isEmpty(),
                    () -> address.address() + " is on the suppression list");
            Optional<Addressee> model = NewsletterStore.addresses(tx).first(id).map(Map.Entry::getValue);
            String name = address.name() != null
                    ? address.name()
                    : model.map(Addressee::name).orElse(null);
            Addressee to = new Addressee(
                    address.address(), name, model.map(Addressee::fields).orElse(null));
            return delivery(row, 0, to, () -> mails.links().urlFor(address.address()));
        });
        try {
            listener.handle(List.of(delivery), new TestMailContext(databaseName));
        } catch (Exception error) {
            String reason = NotAttemptedException.in(error)
                    .map(NotAttemptedException::reason)
                    .orElse(error.getMessage());
            throw new IllegalStateException("The test mail was not sent: " + reason, error);
        }
    }

    private Delivery delivery(StoredNewsletter row, long id, Addressee to, Supplier<Optional<String>> unsubscribeUrl) {
        return new Delivery(
                new OpenNewsletter(row, mails),
                id,
                to,
                LastReply.NONE,
                UUID.randomUUID().toString(),
                unsubscribeUrl);
    }
}
