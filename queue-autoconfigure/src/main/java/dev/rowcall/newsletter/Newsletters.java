package dev.rowcall.newsletter;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Creates newsletters and steers their sending, from any node. Safe to share between threads.
 *
 * <p>Every method joins the calling thread's transaction on the queue's database, and otherwise commits on its own.
 * The methods that return a boolean return false, with nothing changed, if there is no such newsletter or its status
 * does not allow the step.
 */
public interface Newsletters {

    /** As {@link dev.rowcall.JobQueue#in}. */
    Newsletters in(String database);

    /** The name of the queue that recipients form, for {@code @QueueListener} and {@code rowcall.queues.*}. */
    String QUEUE = "newsletter";

    /**
     * Stores a {@code DRAFT} and returns its id. Nothing is sent until it is started.
     *
     * @throws IllegalArgumentException if its template is broken or its sender is invalid
     */
    long create(NewsletterDraft draft);

    /** What a newsletter says, in any status, with the default subject if it has none. */
    Optional<NewsletterDraft> findDraft(long id);

    /**
     * Replaces what a {@code DRAFT} says, and keeps its recipients.
     *
     * @throws IllegalArgumentException as {@link #create} does, or if it has recipients and the new text uses a column that
     *     the old one did not, since only those were stored
     */
    boolean edit(long id, NewsletterDraft draft);

    /**
     * Adds addresses, each bare or as {@code Name <address>}. Invalid ones, and those that the newsletter has already
     * in any letter case, are left out and reported by their position, counted from 1.
     *
     * @throws IllegalArgumentException if there is no such newsletter, or its template needs a file's columns
     */
    ImportReport addRecipients(long id, Iterable<String> addresses);

    /** Adds the recipients of a file in UTF-8, or in the Unicode encoding that its byte-order mark names. */
    default ImportReport importRecipients(long id, InputStream file) {
        return importRecipients(id, file, StandardCharsets.UTF_8);
    }

    /**
     * Adds the recipients of a CSV or text file, which is streamed and then closed. A byte-order mark overrides the
     * charset.
     *
     * @throws RecipientFileException if the file is refused, also for lacking a column that the template uses; nothing
     *     of it is stored then
     * @throws IllegalArgumentException if there is no such newsletter
     */
    ImportReport importRecipients(long id, InputStream file, Charset charset);

    /** As {@link #importRecipients(long, InputStream, Charset)}, with a say in what each column and value means. */
    ImportReport importRecipients(long id, InputStream file, ImportOptions options);

    /** The report of the latest import, or of the latest {@code addRecipients}. Rows that it counts as suppressed are recipients too, as {@code SKIPPED}. */
    Optional<ImportReport> findImportReport(long id);

    /** The mail of the alphabetically first recipient, with a dead unsubscribe link. Empty if there is no recipient. */
    Optional<NewsletterDelivery> preview(long id);

    /**
     * Sends the mail of {@link #preview} to this address, on the calling thread and with this node's sender. Nothing is
     * recorded. Its unsubscribe link is that of this address.
     *
     * @throws IllegalArgumentException if there is no such newsletter, or the address is invalid or suppressed
     * @throws IllegalStateException with the reason, if the mail was not sent
     */
    void sendTest(long id, String email);

    /** Starts sending a {@code DRAFT}, or one that waits for its send time, now. */
    default boolean start(long id) {
        return start(id, Instant.EPOCH);
    }

    /** Starts it at this time, by the database's clock. Until then it is {@code NOT_SENT}, and can be given another. */
    boolean start(long id, Instant at);

    /** Stops sending until it is resumed. Deliveries that are under way, or start within a moment, still go out. */
    boolean pause(long id);

    /** Goes on with a {@code PAUSED} newsletter. */
    boolean resume(long id);

    /** Stops sending for good. Recipients who were not reached stay {@code NOT_SENT}. */
    boolean cancel(long id);

    /** Gives the {@code FAILED} recipients all their attempts again, unless it is cancelled. Returns how many. */
    long retryFailed(long id);

    /** Has the {@linkplain NewsletterInfo#deferred() deferred} recipients tried now. Returns how many. */
    long retryDeferred(long id);

    /**
     * Fails the {@linkplain NewsletterInfo#refused() refused} recipients, so that a newsletter which is stalled on them can
     * finish. Returns how many. {@link #retryFailed} undoes it.
     */
    long failRefused(long id);

    /** Deletes a {@code DRAFT}, {@code SENT} or {@code CANCELLED} newsletter with its recipients. */
    boolean purge(long id);

    /** The newsletter's status and counts, all from one moment. It reads each of its recipients. */
    Optional<NewsletterInfo> find(long id);

    /** The ids of up to so many newsletters, the highest first. */
    List<Long> latest(int limit);

    /**
     * Writes each recipient's outcome as CSV in UTF-8, ordered by address, and leaves the stream open. A cell that a
     * spreadsheet would take for a formula gets an apostrophe first.
     *
     * @throws IllegalArgumentException if there is no such newsletter
     */
    void exportResults(long id, OutputStream csv);

    /** The address in every newsletter that has it, in any letter case, the latest newsletter first. */
    List<RecipientInfo> findAddress(String email);

    /**
     * Deletes the address from every newsletter, and returns from how many. If it is suppressed, it stays so, by a hash
     * alone; {@link Suppressions#remove} deletes that too.
     */
    long eraseAddress(String email);
}
