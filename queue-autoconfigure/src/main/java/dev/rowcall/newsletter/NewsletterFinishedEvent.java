package dev.rowcall.newsletter;

/**
 * The Spring event for a newsletter that has become {@code SENT}: each recipient is sent, failed or skipped.
 *
 * <p>One node publishes it, after the commit and outside any transaction. It comes again if the newsletter is reopened
 * and finishes again, and is lost if the node ends in between.
 */
public interface NewsletterFinishedEvent {
    /** See {@link dev.rowcall.JobContext#database()}. */
    String database();

    long id();

    NewsletterInfo newsletter();
}
