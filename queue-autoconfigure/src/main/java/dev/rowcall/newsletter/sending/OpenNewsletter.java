package dev.rowcall.newsletter.sending;

import dev.rowcall.newsletter.content.MailTemplate;
import dev.rowcall.newsletter.content.PlainText;
import dev.rowcall.newsletter.relay.LastReply;
import dev.rowcall.newsletter.store.Addressee;
import dev.rowcall.newsletter.store.RecipientTable;
import dev.rowcall.newsletter.store.StoredNewsletter;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** A newsletter as one claim read it, shared by that claim's deliveries. */
final class OpenNewsletter implements RecipientTable.Contents {
    final StoredNewsletter row;
    final Mails mails;

    /** Made on a worker's thread, where a failure is that of one delivery and not of the claim. */
    final Supplier<Optional<MailTemplate>> template;

    final Supplier<Boolean> html;
    final AtomicBoolean stalled;

    OpenNewsletter(StoredNewsletter row, Mails mails) {
        this.row = row;
        this.mails = mails;
        this.template = SingletonSupplier.of(() -> mails.template(row))::obtain;
        this.html = SingletonSupplier.of(
                        () -> template.get().map(MailTemplate::isHtml).orElseGet(() -> PlainText.isHtml(row.content())))
                ::obtain;
        this.stalled = new AtomicBoolean(row.stalled());
    }

    @Override
    public Delivery of(long id, Addressee to, @Nullable String lastError) {
        return new Delivery(
                this,
                id,
                to,
                LastReply.stored(lastError),
                row.token() + "." + id,
                () -> mails.links().urlFor(to.email()));
    }
}
