package dev.rowcall.store;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** A node's hold on the rows of one claim. */
@Entity
@Table(name = "rowcall_lease")
public class RowcallLease {

    @Id
    protected long id;

    protected String queue;

    protected String node;

    @Column(name = "expires_at")
    @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
    protected Instant expiresAt;
}
