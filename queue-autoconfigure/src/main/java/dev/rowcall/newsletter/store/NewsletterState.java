package dev.rowcall.newsletter.store;

import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A newsletter's own row, without its content. */
public record NewsletterState(
        long id,
        String subject,
        String status,
        @Nullable Instant statusDate,
        @Nullable Instant sendAt,
        @Nullable String stall) {

    /** The stored status trails the recipients by a moment, so it is worked out from them. */
    public String status(RecipientCounts counts) {
        boolean started = Set.of("NOT_SENT", "PROCESSING", "SENT").contains(status);
        if (!started || counts.total() == 0) {
            return status;
        }
        return counts.open() == 0 ? "SENT" : counts.sent() + counts.failed() > 0 ? "PROCESSING" : status;
    }
}
