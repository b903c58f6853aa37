package dev.rowcall.job.store;

import dev.rowcall.store.queue.QueueRow;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** What a claim reads of {@code rowcall_job}. */
@Entity
@Table(name = "rowcall_job")
public class RowcallJob extends QueueRow {

    @Id
    protected long id;

    protected String queue;

    @Column(name = "priority")
    protected long lane;

    protected String status;

    @Column(name = "enqueued_at")
    @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
    protected Instant enqueuedAt;

    protected String payload;

    protected @Nullable String headers;

    protected @Nullable String trace;

    @Column(name = "unique_key")
    protected @Nullable String uniqueKey;

    @Column(name = "order_key")
    protected @Nullable String orderKey;

    @Column(name = "partition_key")
    protected @Nullable String partition;

    @Column(name = "expiry_ms")
    protected @Nullable Long expiryMillis;

    protected @Nullable String stage;

    @Column(name = "parent_id")
    protected @Nullable Long parentId;

    @Column(name = "group_id")
    protected @Nullable Long groupId;
}
