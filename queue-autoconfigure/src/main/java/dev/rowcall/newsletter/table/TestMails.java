package dev.rowcall.newsletter.table;

import dev.rowcall.BatchHandler;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.recipients.Mailbox;
import dev.rowcall.newsletter.relay.LastReply;
import dev.rowcall.newsletter.suppression.SuppressionList;
import dev.rowcall.store.Database;
import dev.rowcall.store.Tx;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Shows and sends a newsletter's mail outside the queue, with the name and columns of one of its recipients. */
public final class TestMails {
    private static final String FIRST = """
            select newsletter_recipient_id, newsletter_recipient_email, newsletter_recipient_name, newsletter_recipient_fields
            from %s where newsletter_id = ? order by %s limit 1
            """;

    private final Database database;
    private final Mails mails;
    private volatile @Nullable BatchHandler<Object> sender;

    public TestMails(Database database, Mails mails) {
        this.database = database;
        this.mails = mails;
    }

    public void sendWith(BatchHandler<Object> listener) {
        sender = listener;
    }

    Optional<NewsletterDelivery> preview(long id) {
        return database.read(tx -> Optional.ofNullable(tx.jpa().find(RowcallNewsletter.class, id))
                .flatMap(row -> first(tx, id).map(to -> delivery(row, to, mails.links()::previewUrl))));
    }

    void send(long id, Mailbox address) {
        BatchHandler<Object> listener = sender;
        Assert.state(
                listener != null,
                "This node has no sender. Set spring.mail.host, or add a @QueueListener(\"newsletter\") method");
        Delivery delivery = database.read(tx -> {
            RowcallNewsletter row = RowcallNewsletter.require(tx, id);
            Assert.isTrue(
                    SuppressionList.find(tx, address.address()).isEmpty(),
                    () -> address.address() + " is on the suppression list");
            Optional<Delivery.To> model = first(tx, id);
            String name = address.name() != null
                    ? address.name()
                    : model.map(Delivery.To::name).orElse(null);
            Delivery.To to = new Delivery.To(
                    0, address.address(), name, model.map(Delivery.To::fields).orElse(null));
            return delivery(row, to, () -> mails.links().urlFor(address.address()));
        });
        try {
            listener.handle(List.of(delivery), new TestMailContext());
        } catch (Exception error) {
            String reason = NotAttemptedException.in(error)
                    .map(NotAttemptedException::reason)
                    .orElse(error.getMessage());
            throw new IllegalStateException("The test mail was not sent: " + reason, error);
        }
    }

    private Delivery delivery(RowcallNewsletter row, Delivery.To to, Supplier<Optional<String>> unsubscribeUrl) {
        return new Delivery(
                new OpenNewsletter(row, mails),
                to,
                LastReply.NONE,
                UUID.randomUUID().toString(),
                unsubscribeUrl);
    }

    static Optional<Delivery.To> first(Tx tx, long id) {
        return tx.first(
                FIRST.formatted(tx.table("newsletter_recipient"), tx.dialect().recipientKey()),
                row -> new Delivery.To(row.getLong(1), row.getString(2), row.getString(3), row.getString(4)),
                id);
    }
}
