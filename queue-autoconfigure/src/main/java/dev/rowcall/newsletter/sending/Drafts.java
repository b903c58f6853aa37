package dev.rowcall.newsletter.sending;

import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.content.MailTemplate;
import dev.rowcall.newsletter.store.NewsletterStore;
import dev.rowcall.newsletter.store.StoredNewsletter;
import dev.rowcall.store.Transaction;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.util.Assert;

/** Reads and replaces what a newsletter says. */
final class Drafts {

    private final Mails mails;

    Drafts(Mails mails) {
        this.mails = mails;
    }

    Optional<NewsletterDraft> find(Transaction tx, long id) {
        return NewsletterStore.newsletters(tx).find(id).map(row -> {
            NewsletterDraft draft =
                    NewsletterDraft.of(mails.subject(row), row.content()).withTemplate(row.template());
            return row.sender() == null ? draft : draft.withFrom(row.sender());
        });
    }

    boolean edit(Transaction tx, long id, NewsletterDraft draft) {
        StoredNewsletter row = NewsletterStore.newsletters(tx).find(id).orElse(null);
        if (row == null || !row.status().equals("DRAFT")) {
            return false;
        }
        Map<String, String> added = new LinkedHashMap<>(
                mails.template(draft).map(MailTemplate::columns).orElse(Map.of()));
        mails.template(row)
                .ifPresent(old -> added.keySet().removeAll(old.columns().keySet()));
        Assert.isTrue(
                added.isEmpty() || NewsletterStore.addresses(tx).first(id).isEmpty(),
                () -> "The recipients were stored without " + String.join(" and ", added.values())
                        + ", which the new text uses. Create a newsletter with this text, and import the file into that");
        return NewsletterStore.newsletters(tx).editIfDraft(id, draft);
    }
}
