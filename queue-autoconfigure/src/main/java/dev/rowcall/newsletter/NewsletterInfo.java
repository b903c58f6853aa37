package dev.rowcall.newsletter;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** A newsletter, and how many of its recipients were in each status when it was read. */
public interface NewsletterInfo {

    long id();

    String subject();

    NewsletterStatus status();

    long notSent();

    long processing();

    long sent();

    long failed();

    long skipped();

    default long total() {
        return notSent() + processing() + sent() + failed() + skipped();
    }

    /** Of those not sent, how many wait for a later try because one has failed. */
    long deferred();

    /** The reason of the deferred recipient who is next. */
    Optional<String> whyDeferred();

    /** When the next deferred recipient is due. */
    Optional<Instant> deferredUntil();

    /** Of those not sent, how many the relay has refused without it being clear that they are the cause. */
    long refused();

    /** How many mails each node has sent, ordered by the node's name. */
    Map<String, Long> sentByNode();

    /** When its sending began or begins. A resume moves it. */
    Optional<Instant> sendAt();

    /** Why its recipients wait, if a node could not hand over a mail and none has since. */
    Optional<String> whyStalled();
}
