package dev.rowcall.newsletter.store;

import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;

/** The rows of {@code newsletter}. Each change of status is one conditional update, so nodes may race. */
public class NewsletterRepository extends Repository {

    /** For a watch too. */
    public static final String UNFINISHED = "{newsletter} where newsletter_status in ('NOT_SENT', 'PROCESSING')";

    /** Its recipients are due under these statuses, which follow from the recipients. */
    static final String SENDING = "newsletter_status in ('NOT_SENT', 'PROCESSING', 'SENT')";

    static final String INSERT = """
            insert into {newsletter} (newsletter_content, newsletter_subject, newsletter_from, newsletter_template, newsletter_status)
            values (?, ?, ?, ?, 'DRAFT')
            """;

    private static final String ANY_RECIPIENT =
            "exists (select 1 from {newsletter_recipient} r where r.newsletter_id = n.newsletter_id%s)";
    private static final String HAS_UNSENT = ANY_RECIPIENT.formatted(" and r.newsletter_recipient_status = 'NOT_SENT'");

    /** One test per status, since each has an index of its own. */
    private static final String ALL_ENDED = "not " + HAS_UNSENT + " and not "
            + ANY_RECIPIENT.formatted(" and r.newsletter_recipient_status = 'PROCESSING'");

    /** SENT counts as unfinished while recipients that were added late are still open. */
    private static final String REOPENED = "newsletter_status = 'SENT' and " + HAS_UNSENT;

    private static final String OVER =
            "(newsletter_status in ('DRAFT', 'CANCELLED') or " + SENDING + " and " + ALL_ENDED + ")";

    private static final String FIND = """
            select newsletter_status, newsletter_subject, newsletter_content, newsletter_from, newsletter_template,
                newsletter_send_at, newsletter_token, case when newsletter_stall is null then 0 else 1 end
            from {newsletter} where newsletter_id = ?
            """;
    private static final String IS_DUE = SENDING + " and (newsletter_send_at is null or newsletter_send_at <= {now})";
    private static final String EDIT = """
            update {newsletter} set newsletter_content = ?, newsletter_subject = ?, newsletter_from = ?, newsletter_template = ?
            where newsletter_id = ? and newsletter_status = 'DRAFT'
            """;
    private static final String EXPIRED = """
            select newsletter_id from {newsletter} n
            where newsletter_status in ('SENT', 'CANCELLED') and newsletter_status_date < ? and %s limit 1
            """.formatted(OVER);

    /** What must hold for a status to change. */
    public enum Guard {
        /** One that waits for its send time can be given another. */
        NOT_BEGUN("newsletter_status = 'DRAFT' or newsletter_status = 'NOT_SENT' and newsletter_send_at > {now}"),
        PAUSED("newsletter_status = 'PAUSED'"),
        UNDER_WAY("newsletter_status in ('NOT_SENT', 'PROCESSING') or " + REOPENED),
        UNFINISHED("newsletter_status in ('DRAFT', 'NOT_SENT', 'PROCESSING', 'PAUSED') or " + REOPENED),
        GAINED_RECIPIENTS(REOPENED),
        STARTED(SENDING),
        /** In the statement itself, so that a row that changed meanwhile cannot make it look finished. */
        ALL_RECIPIENTS_ENDED(SENDING + " and " + ALL_ENDED);

        private final String update;

        Guard(String condition) {
            this.update =
                    "update {newsletter} n set newsletter_status = ?, newsletter_status_date = {now}%s where newsletter_id = ? and ("
                            + condition + ")";
        }
    }

    public NewsletterRepository(Transaction tx) {
        super(tx);
    }

    /** Inserts a DRAFT under a new id, stepping past ids that other programs picked. */
    public long create(NewsletterDraft draft) {
        while (true) {
            try {
                return sql.insert(INSERT, values(draft).toArray());
            } catch (DuplicateKeyException picked) {
                // That try has used up an id.
            }
        }
    }

    public final Optional<StoredNewsletter> find(long id) {
        return read(FIND, id);
    }

    public final StoredNewsletter require(long id) {
        return require(FIND, id);
    }

    /** As {@link #require(long)}, before recipients are added. Where two imports could deadlock, they take turns from here on. */
    public final StoredNewsletter requireForImport(long id) {
        return require(FIND + "{as parent}", id);
    }

    /** Empty unless its recipients are due. It gives it a token first if it has none. */
    public final Optional<StoredNewsletter> findIfDue(long id) {
        Optional<StoredNewsletter> due = read(FIND + "and " + IS_DUE, id);
        if (due.isPresent() && due.get().token() == null) {
            sql.update(
                    "update {newsletter} set newsletter_token = ? where newsletter_id = ? and newsletter_token is null",
                    UUID.randomUUID(),
                    id);
            return find(id);
        }
        return due;
    }

    public final List<Long> due() {
        return sql.numbers("select newsletter_id from {newsletter} where " + IS_DUE + " order by newsletter_id");
    }

    public final List<Long> unfinished() {
        return sql.numbers("select newsletter_id from " + UNFINISHED);
    }

    public final List<Long> latest(int limit) {
        return sql.numbers("select newsletter_id from {newsletter} order by newsletter_id desc limit ?", limit);
    }

    /** One that has been over since before this time. */
    public final List<Long> expired(Instant before) {
        return sql.numbers(EXPIRED, before);
    }

    /** Locks the newsletters, and returns those that another transaction holds. */
    public final Set<Long> tryLock(Collection<Long> ids) {
        return sql.tryLock("select newsletter_id from {newsletter by id} where newsletter_id {in ?}", ids);
    }

    public final boolean editIfDraft(long id, NewsletterDraft draft) {
        return sql.update(EDIT, Stream.concat(values(draft), Stream.of(id)).toArray()) == 1;
    }

    /** Returns false if it has that status already, or the guard does not hold. */
    public final boolean set(long id, NewsletterStatus status, Guard guard) {
        return sql.update(guard.update.formatted("") + " and newsletter_status <> ?", status.name(), id, status.name())
                == 1;
    }

    public final boolean start(long id, Instant sendAt, Guard guard) {
        return sql.update(
                        guard.update.formatted(", newsletter_send_at = ?, newsletter_stall = null"),
                        "NOT_SENT",
                        sendAt,
                        id)
                == 1;
    }

    public final boolean finishIfEmpty(long id, Guard guard) {
        return sql.update(
                        guard.update.formatted("") + " and not "
                                + ANY_RECIPIENT.formatted(
                                        " and coalesce(r.newsletter_recipient_status, '') <> 'SKIPPED'"),
                        "SENT",
                        id)
                == 1;
    }

    public final boolean cancelIfOver(long id) {
        return sql.update(
                        "update {newsletter} n set newsletter_status = 'CANCELLED' where newsletter_id = ? and " + OVER,
                        id)
                == 1;
    }

    public final int setStall(long id, @Nullable String reason) {
        return sql.update(
                "update {newsletter} set newsletter_stall = ? where newsletter_id = ?",
                reason == null ? null : sql.encoding().approximate(reason),
                id);
    }

    public final void delete(long id) {
        sql.update("delete from {newsletter} where newsletter_id = ?", id);
    }

    static Stream<@Nullable Object> values(NewsletterDraft draft) {
        return Stream.of(draft.content(), draft.subject(), draft.from().orElse(null), draft.isTemplate());
    }

    private StoredNewsletter require(String statement, long id) {
        return read(statement, id).orElseThrow(() -> new IllegalArgumentException("There is no newsletter " + id));
    }

    private Optional<StoredNewsletter> read(String statement, long id) {
        return sql.first(
                statement,
                row -> new StoredNewsletter(
                        id,
                        String.valueOf(row.textOrNull(1)),
                        row.textOrNull(2),
                        row.text(3),
                        row.textOrNull(4),
                        row.flag(5),
                        row.timeOrNull(6),
                        row.textOrNull(7),
                        row.integer(8) == 1),
                id);
    }
}
