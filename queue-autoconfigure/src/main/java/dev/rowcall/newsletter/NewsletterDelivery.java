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

    /** The newsletter's subject, or else {@code rowcall.newsletter.subject}. */
    String subject();

    String content();

    /** The newsletter's sender, or else {@code rowcall.newsletter.from}. */
    Optional<String> from();

    /** Unique to this recipient of this newsletter, and the same on every attempt: a mail API's idempotency key. */
    String key();
}
