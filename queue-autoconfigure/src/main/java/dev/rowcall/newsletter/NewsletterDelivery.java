package dev.rowcall.newsletter;

import java.util.Optional;

/**
 * One recipient's mail: the payload of a {@code @QueueListener("newsletter")} method. When the method returns, the
 * recipient is committed as {@code SENT} before that worker takes another, so a crash repeats one mail per worker at
 * most.
 */
public interface NewsletterDelivery {

    long newsletterId();

    long recipientId();

    /** The address as it was typed. Another program may have stored one that is invalid. */
    String email();

    Optional<String> name();

    /** The newsletter's subject with this recipient's fields, or else {@code rowcall.newsletter.subject}. */
    String subject();

    /** The content with this recipient's fields, escaped for where they stand. */
    String content();

    /** Whether the content is HTML. If not, it is plain text. */
    boolean isHtml();

    /** The plain-text part that goes with HTML. Content that is sent as it is has none. */
    Optional<String> text();

    /** This recipient's link for {@code List-Unsubscribe}. Empty without {@code rowcall.newsletter.base-url}. */
    Optional<String> unsubscribeUrl();

    /** The newsletter's sender, or else {@code rowcall.newsletter.from}. */
    Optional<String> from();

    /** Unique to this recipient of this newsletter, and the same on every attempt: a mail API's idempotency key. */
    String idempotencyKey();
}
