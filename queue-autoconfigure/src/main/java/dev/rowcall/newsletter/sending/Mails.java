package dev.rowcall.newsletter.sending;

import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.content.DeadLinks;
import dev.rowcall.newsletter.content.FieldNames;
import dev.rowcall.newsletter.content.ForeignTags;
import dev.rowcall.newsletter.content.MailTemplate;
import dev.rowcall.newsletter.recipients.Mailbox;
import dev.rowcall.newsletter.store.RecipientTable;
import dev.rowcall.newsletter.store.StoredNewsletter;
import dev.rowcall.newsletter.suppression.UnsubscribeLinks;
import java.util.Objects;
import java.util.Optional;
import org.springframework.util.Assert;
import org.springframework.util.ConcurrentLruCache;

/** Makes deliveries from a newsletter's row. */
public final class Mails {
    static final String NO_BASE_URL = "uses {{unsubscribeUrl}}, but rowcall.newsletter.base-url is not set";

    private record Source(String subject, String content) {}

    private final NewsletterDefaults defaults;
    private final UnsubscribeLinks links;
    private final ConcurrentLruCache<Source, MailTemplate> templates =
            new ConcurrentLruCache<>(4, source -> new MailTemplate(source.subject(), source.content()));

    public Mails(NewsletterDefaults defaults, UnsubscribeLinks links) {
        this.defaults = defaults;
        this.links = links;
    }

    public NewsletterDefaults defaults() {
        return defaults;
    }

    public UnsubscribeLinks links() {
        return links;
    }

    public RecipientTable.Contents of(StoredNewsletter newsletter) {
        return new OpenNewsletter(newsletter, this);
    }

    /** Throws if no mail could be made from the draft. */
    void check(NewsletterDraft draft) {
        draft.from().map(Mailbox::split).ifPresent(Mailbox::asciiAddress);
        if (draft.isTemplate()) {
            DeadLinks.refuse(draft.content());
            ForeignTags.refuse("subject", draft.subject());
            ForeignTags.refuse("content", draft.content());
        }
        Assert.isTrue(
                template(draft)
                                .filter(template -> template.uses(FieldNames.UNSUBSCRIBE_URL))
                                .isEmpty()
                        || links.previewUrl().isPresent(),
                "The newsletter " + NO_BASE_URL);
    }

    String subject(StoredNewsletter row) {
        return Objects.requireNonNullElse(row.subject(), defaults.subject());
    }

    Optional<MailTemplate> template(NewsletterDraft draft) {
        return draft.isTemplate()
                ? Optional.of(templates.get(new Source(draft.subject(), draft.content())))
                : Optional.empty();
    }

    /** Empty if its content is sent as it is. */
    Optional<MailTemplate> template(StoredNewsletter row) {
        return row.template() ? Optional.of(templates.get(new Source(subject(row), row.content()))) : Optional.empty();
    }
}
