package dev.rowcall.newsletter.table;

import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.content.MailTemplate;
import dev.rowcall.store.Tx;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/** Reads and replaces what a newsletter says. */
final class Drafts {

    private static final String EDIT = """
            update RowcallNewsletter n set n.subject = :subject, n.content = :content, n.sender = :sender, n.template = :template
            where n.id = :id and n.status = 'DRAFT'
            """;

    private final Mails mails;

    Drafts(Mails mails) {
        this.mails = mails;
    }

    Optional<NewsletterDraft> find(Tx tx, long id) {
        return Optional.ofNullable(tx.jpa().find(RowcallNewsletter.class, id)).map(row -> {
            NewsletterDraft draft =
                    NewsletterDraft.of(mails.subject(row), row.content).withTemplate(row.template);
            return row.sender == null ? draft : draft.withFrom(row.sender);
        });
    }

    boolean edit(Tx tx, long id, NewsletterDraft draft) {
        RowcallNewsletter row = tx.jpa().find(RowcallNewsletter.class, id);
        if (row == null || !row.status.equals("DRAFT")) {
            return false;
        }
        Map<String, String> added = new LinkedHashMap<>(
                mails.template(draft).map(MailTemplate::columns).orElse(Map.of()));
        mails.template(row)
                .ifPresent(old -> added.keySet().removeAll(old.columns().keySet()));
        Assert.isTrue(
                added.isEmpty() || TestMails.first(tx, id).isEmpty(),
                () -> "The recipients were stored without " + String.join(" and ", added.values())
                        + ", which the new text uses. Create a newsletter with this text, and import the file into that");
        Stream.of(draft.subject(), draft.content(), draft.from().orElse("")).forEach(tx.encoding()::check);
        return tx.jpa()
                        .createQuery(EDIT)
                        .setParameter("subject", draft.subject())
                        .setParameter("content", draft.content())
                        .setParameter("sender", draft.from().orElse(null))
                        .setParameter("template", draft.isTemplate())
                        .setParameter("id", id)
                        .executeUpdate()
                == 1;
    }
}
