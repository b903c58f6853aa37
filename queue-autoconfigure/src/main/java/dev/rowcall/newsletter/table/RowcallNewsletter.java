package dev.rowcall.newsletter.table;

import dev.rowcall.store.Tx;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** A row of {@code newsletter}. */
@Entity
@Table(name = "newsletter")
public class RowcallNewsletter {

    /** The statuses under which recipients are due, as an SQL and HQL list. They follow from the recipients. */
    static final String SENDING = "('NOT_SENT', 'PROCESSING', 'SENT')";

    /** HQL on the alias {@code n}. One test per status, since each has an index of its own. */
    static final String NO_OPEN_RECIPIENT = """
            not exists (select 1 from RowcallRecipient r where r.lane = n.id and r.status = 'NOT_SENT')
            and not exists (select 1 from RowcallRecipient r where r.lane = n.id and r.status = 'PROCESSING')
            """;

    @Id
    @Column(name = "newsletter_id")
    protected long id;

    @Column(name = "newsletter_content")
    protected String content;

    @Column(name = "newsletter_status")
    protected String status;

    @Column(name = "newsletter_status_date")
    @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
    protected @Nullable Instant statusDate;

    @Column(name = "newsletter_subject")
    protected @Nullable String subject;

    @Column(name = "newsletter_from")
    protected @Nullable String sender;

    @Column(name = "newsletter_send_at")
    @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
    protected @Nullable Instant sendAt;

    @Column(name = "newsletter_token")
    protected @Nullable UUID token;

    @Column(name = "newsletter_template")
    protected boolean template;

    @Column(name = "newsletter_stall")
    protected @Nullable String stall;

    static RowcallNewsletter require(Tx tx, long id) {
        RowcallNewsletter row = tx.jpa().find(RowcallNewsletter.class, id);
        Assert.notNull(row, () -> "There is no newsletter " + id);
        return row;
    }
}
