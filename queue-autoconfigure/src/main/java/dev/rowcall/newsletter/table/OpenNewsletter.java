package dev.rowcall.newsletter.table;

import dev.rowcall.engine.Content;
import dev.rowcall.newsletter.content.MailTemplate;
import dev.rowcall.newsletter.content.PlainText;
import dev.rowcall.newsletter.relay.LastReply;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** A newsletter as one claim read it, shared by that claim's deliveries. */
final class OpenNewsletter {
    final RowcallNewsletter row;
    final Mails mails;

    /** Made on a worker's thread, where a failure is that of one delivery and not of the claim. */
    final Supplier<Optional<MailTemplate>> template;

    final Supplier<Boolean> html;
    final AtomicBoolean stalled;

    OpenNewsletter(RowcallNewsletter row, Mails mails) {
        this.row = row;
        this.mails = mails;
        this.template = SingletonSupplier.of(() -> mails.template(row))::obtain;
        this.html = SingletonSupplier.of(
                () -> template.get().map(MailTemplate::isHtml).orElseGet(() -> PlainText.isHtml(row.content)))::obtain;
        this.stalled = new AtomicBoolean(row.stall != null);
    }

    Instant openSince() {
        return Objects.requireNonNullElse(row.sendAt, Instant.EPOCH);
    }

    Content content(long id, List<@Nullable Object> values) {
        String email = Objects.toString(values.get(0), "");
        return new Delivery(
                this,
                new Delivery.To(id, email, (String) values.get(1), (String) values.get(2)),
                LastReply.stored((String) values.get(3)),
                row.token + "." + id,
                () -> mails.links().urlFor(email));
    }
}
