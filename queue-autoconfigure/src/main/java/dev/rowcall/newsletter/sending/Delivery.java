package dev.rowcall.newsletter.sending;

import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.engine.port.Content;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.content.FieldNames;
import dev.rowcall.newsletter.content.MailTemplate;
import dev.rowcall.newsletter.relay.LastReply;
import dev.rowcall.newsletter.store.Addressee;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** One recipient's mail, which is put together when it is first read. */
final class Delivery implements NewsletterDelivery, Content {
    private static final TypeReference<Map<String, String>> FIELDS = new TypeReference<>() {};

    final OpenNewsletter newsletter;
    final LastReply lastReply;
    volatile @Nullable Runnable afterSettlement;

    private final long id;
    private final Addressee to;
    private final String key;
    private final Supplier<Optional<String>> unsubscribeUrl;
    private final Supplier<Optional<MailTemplate.Rendered>> rendered;

    Delivery(
            OpenNewsletter newsletter,
            long id,
            Addressee to,
            LastReply lastReply,
            String key,
            Supplier<Optional<String>> unsubscribeUrl) {
        this.id = id;
        this.lastReply = lastReply;
        this.newsletter = newsletter;
        this.to = to;
        this.key = key;
        this.unsubscribeUrl = SingletonSupplier.of(unsubscribeUrl)::obtain;
        this.rendered = SingletonSupplier.of(() -> newsletter.template.get().map(this::render))::obtain;
    }

    @Override
    public long newsletterId() {
        return newsletter.row.id();
    }

    @Override
    public long recipientId() {
        return id;
    }

    @Override
    public String email() {
        return to.email();
    }

    @Override
    public Optional<String> name() {
        return Optional.ofNullable(to.name());
    }

    @Override
    public String subject() {
        return rendered.get()
                .map(MailTemplate.Rendered::subject)
                .orElseGet(() -> newsletter.mails.subject(newsletter.row));
    }

    @Override
    public String content() {
        return rendered.get().map(MailTemplate.Rendered::content).orElse(newsletter.row.content());
    }

    @Override
    public boolean isHtml() {
        return newsletter.html.get();
    }

    @Override
    public Optional<String> text() {
        return rendered.get().filter(mail -> isHtml()).map(MailTemplate.Rendered::text);
    }

    @Override
    public Optional<String> from() {
        return Optional.ofNullable(newsletter.row.sender())
                .or(() -> Optional.ofNullable(newsletter.mails.defaults().from()));
    }

    @Override
    public Optional<String> unsubscribeUrl() {
        return unsubscribeUrl.get();
    }

    @Override
    public String idempotencyKey() {
        return key;
    }

    @Override
    public String kind() {
        return "Recipient";
    }

    @Override
    public Map<String, String> headers() {
        return Map.of();
    }

    @Override
    public Object payload(Type type) {
        return this;
    }

    @Override
    public @Nullable Runnable afterSettlement() {
        return afterSettlement;
    }

    @Override
    public String toString() {
        return "Newsletter " + newsletterId() + " to recipient " + id;
    }

    private MailTemplate.Rendered render(MailTemplate template) {
        Map<String, String> values = new HashMap<>(
                to.fields() == null ? Map.of() : JsonMapper.shared().readValue(to.fields(), FIELDS));
        values.put(FieldNames.EMAIL, to.email());
        values.put(FieldNames.NAME, name().orElse(""));
        if (template.uses(FieldNames.UNSUBSCRIBE_URL)) {
            values.put(
                    FieldNames.UNSUBSCRIBE_URL,
                    unsubscribeUrl()
                            .orElseThrow(() -> new NotAttemptedException(new IllegalStateException(
                                    "newsletter " + newsletterId() + " " + Mails.NO_BASE_URL))));
        }
        return template.render(values);
    }
}
