package dev.rowcall.newsletter.store;

import dev.rowcall.store.queue.QueueRow;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.Formula;
import org.jspecify.annotations.Nullable;

/** What a claim reads of {@code newsletter_recipient}, whose rows are their own queue entries. */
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

    @Column(name = "newsletter_recipient_email")
    protected String email;

    @Column(name = "newsletter_recipient_name")
    protected @Nullable String name;

    @Column(name = "newsletter_recipient_fields")
    protected @Nullable String fields;

    @Column(name = "last_error")
    protected @Nullable String lastError;
}
