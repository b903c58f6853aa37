package dev.rowcall.newsletter;

import java.time.Instant;
import java.util.Optional;

/** One recipient of one newsletter, as it was when it was read. */
public interface RecipientInfo {
    long id();

    long newsletterId();

    String email();

    Optional<String> name();

    RecipientStatus status();

    /** Since when it has had that status. */
    Optional<Instant> statusDate();

    int attempts();

    /** Why the latest failed attempt failed, in one line and with the relay's words. It stays after a success. */
    Optional<String> lastError();
}
