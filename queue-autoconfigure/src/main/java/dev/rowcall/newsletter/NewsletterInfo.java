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

    /** How many mails each node has sent, ordered by the node's name. */
    Map<String, Long> sentByNode();

    /** When its sending began or begins. A resume moves it. */
    Optional<Instant> sendAt();

    /** Why its recipients wait, if a node could not hand over a mail and none has since. */
    Optional<String> whyStalled();
}
