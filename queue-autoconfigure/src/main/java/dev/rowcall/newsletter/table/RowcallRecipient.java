package dev.rowcall.newsletter.table;

import dev.rowcall.store.QueueRow;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.Formula;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** A row of {@code newsletter_recipient}, which is its own queue entry. */
@Entity
@Table(name = "newsletter_recipient")
public class RowcallRecipient extends QueueRow {

    @Id
    @Column(name = "newsletter_recipient_id")
    protected long id;

    @Formula(RecipientTable.QUEUE_LITERAL)
    protected String queue;

    @Column(name = "newsletter_id")
    protected long lane;

    @Column(name = "newsletter_recipient_status")
    protected String status;

    @Column(name = "newsletter_recipient_status_date")
    @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
    protected @Nullable Instant statusDate;

    @Column(name = "last_error")
    protected @Nullable String lastError;

    @Column(name = "processed_by")
    protected @Nullable String processedBy;

    @Column(name = "newsletter_recipient_email")
    protected String email;

    @Column(name = "newsletter_recipient_name")
    protected @Nullable String name;

    @Column(name = "newsletter_recipient_fields")
    protected @Nullable String fields;
}
