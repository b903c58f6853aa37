package dev.rowcall.job;

import dev.rowcall.JobInfo;
import dev.rowcall.JobProgress;
import dev.rowcall.JobStatus;
import dev.rowcall.job.payload.Payloads;
import dev.rowcall.store.QueueRow;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Optional;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** A row of {@code rowcall_job}. */
@Entity
@Table(name = "rowcall_job")
public class RowcallJob extends QueueRow {

    @Id
    protected long id;

    protected String queue;

    @Column(name = "priority")
    protected long lane;

    protected String status;

    @Column(name = "status_date")
    @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
    protected Instant statusDate;

    protected String payload;

    protected @Nullable String headers;

    protected @Nullable String trace;

    @Column(name = "enqueued_at")
    @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
    protected Instant enqueuedAt;

    @Column(name = "enqueued_by")
    protected String enqueuedBy;

    @Column(name = "unique_key")
    protected @Nullable String uniqueKey;

    @Column(name = "order_key")
    protected @Nullable String orderKey;

    @Column(name = "group_id")
    protected @Nullable Long groupId;

    Optional<Instant> lastClaim() {
        return Optional.ofNullable(claimedAt);
    }

    JobInfo toInfo(Payloads payloads, Optional<JobProgress> progress) {
        JobStatus now = JobStatus.valueOf(status);
        return new JobSnapshot(
                id,
                queue,
                now,
                (int) lane,
                payload,
                payloads.readHeaders(headers),
                Optional.ofNullable(uniqueKey),
                Optional.ofNullable(orderKey),
                Optional.ofNullable(groupId),
                progress,
                attempts,
                recoveries,
                Optional.ofNullable(lastError),
                runAt,
                enqueuedAt,
                enqueuedBy,
                Optional.ofNullable(processedBy),
                lastClaim(),
                JobPurgeTask.ENDED.contains(now) ? Optional.of(statusDate) : Optional.empty());
    }
}
