package dev.rowcall.newsletter.store;

import dev.rowcall.newsletter.NewsletterInfo;

/** How many of a newsletter's recipients have each outcome, all from one moment. Each count stops at the cap. */
public record RecipientCounts(long open, long sent, long failed, long skipped, long cap) {

    public static RecipientCounts of(NewsletterInfo newsletter) {
        return new RecipientCounts(
                newsletter.notSent() + newsletter.processing(),
                newsletter.sent(),
                newsletter.failed(),
                newsletter.skipped(),
                Long.MAX_VALUE);
    }

    public long total() {
        return open + sent + failed + skipped;
    }

    public boolean capped() {
        return Math.max(Math.max(open, sent), Math.max(failed, skipped)) >= cap;
    }

    public long percent() {
        return (total() - open) * 100 / Math.max(1, total());
    }
}
