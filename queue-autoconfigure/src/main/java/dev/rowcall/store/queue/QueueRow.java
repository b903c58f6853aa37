package dev.rowcall.store.queue;

import jakarta.persistence.Column;
import jakarta.persistence.MappedSuperclass;
import java.time.Instant;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/**
 * What the claim's query reads of every queue table. An entity adds {@code queue}, {@code lane}, {@code id} and
 * {@code status}, whose columns differ, so that one query serves every table.
 */
@MappedSuperclass
public abstract class QueueRow {

    /** It names its JDBC type, since the default goes through {@code java.sql.Timestamp}, which HSQLDB shifts by the JVM's zone. */
    @Column(name = "run_at")
    @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
    protected Instant runAt;

    protected int attempts;

    protected int recoveries;

    protected int crashes;
}
