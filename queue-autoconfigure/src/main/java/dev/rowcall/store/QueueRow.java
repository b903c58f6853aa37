package dev.rowcall.store;

import jakarta.persistence.Column;
import jakarta.persistence.MappedSuperclass;
import java.time.Instant;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/**
 * The columns that make a table a queue. An entity adds {@code queue}, {@code lane}, {@code id}, {@code status} and
 * {@code statusDate}, whose columns differ, so that one query serves every table. Each time names its JDBC type, since the
 * default goes through {@code java.sql.Timestamp}, which HSQLDB shifts by the JVM's zone.
 */
@MappedSuperclass
public abstract class QueueRow {

    @Column(name = "run_at")
    @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
    protected Instant runAt;

    @Column(name = "claimed_at")
    @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
    protected @Nullable Instant claimedAt;

    @Column(name = "lease_id")
    protected @Nullable Long leaseId;

    protected int attempts;

    protected int recoveries;

    protected int crashes;

    @Column(name = "start_marked")
    protected boolean startMarked;

    @Column(name = "cancel_requested")
    protected boolean cancelRequested;

    @Column(name = "processed_by")
    protected @Nullable String processedBy;

    @Column(name = "last_error")
    protected @Nullable String lastError;
}
