package dev.rowcall.testing;

import dev.rowcall.JobInfo;
import dev.rowcall.newsletter.NewsletterDelivery;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/**
 * Shows what has been enqueued, and runs it on the calling thread, with the real listeners, interceptors and retry rules.
 *
 * <p>If the test has a transaction open, everything happens inside it, and a failed attempt is rolled back to a
 * savepoint. Circuits and {@code total-rate-limit} do not apply, and schedules fire only in {@link #advance}.
 */
public interface TestJobQueue {

    /**
     * The same for one {@linkplain dev.rowcall.QueueDatabaseRegistry database}. Without this, {@link #payloads} and
     * {@link #jobs} find theirs as an enqueue does, and the other calls are for all. The clock and the forwarded messages are
     * always those of all. Work in a database that the test's transaction does not reach is committed.
     */
    TestJobQueue in(String database);
    /** The payloads of the queue's jobs that have not ended, in the order of their ids. */
    <T> List<T> payloads(String queue, Class<T> type);

    /** All of the queue's jobs, ended ones too, in the order of their ids. */
    List<JobInfo> jobs(String queue);

    /**
     * Runs the jobs that are due, and those that become due meanwhile, in every queue that has a listener and is not paused, as far as
     * its limits allow by the kit's clock. A handler's exception fails its attempt, and does not reach the caller.
     *
     * @return how many attempts were made
     * @throws IllegalStateException after 10,000 calls of handlers, since the jobs probably never end
     */
    int runDue();

    /** As {@link #runDue()}, and then delayed, snoozed and retried jobs in the order of their times, until none is left.
     * It makes them due
     * early, waits for no rate limit, and leaves the clock alone. */
    int runAll();

    /**
     * Sends every newsletter that has been started and is due, and returns the mails. No sender is called. Recipients become
     * {@code SENT}, or {@code SKIPPED} if they are suppressed, and each newsletter's event is published.
     */
    List<NewsletterDelivery> sendNewsletters();

    /** What this test's runs have sent for a queue with {@code forward-to}, in order. No broker or client is needed. */
    List<ForwardedMessage> forwarded(String queue);

    /**
     * Moves Rowcall's clock on. Jobs become due or expire, and each schedule that has had a tick meanwhile enqueues one job. No job
     * runs before {@link #runDue()}. The clock goes back after each test.
     */
    void advance(Duration time);

    /** This JVM's clock in UTC, ahead by all that has been advanced. */
    Clock clock();

    /** Deletes every job and group, resumes every queue and partition, and puts the clock back. */
    void clear();
}
