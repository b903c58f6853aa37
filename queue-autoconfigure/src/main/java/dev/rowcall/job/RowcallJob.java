package dev.rowcall.job;

import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.store.QueueRow;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Optional;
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
    protected Instant statusDate;

    protected String payload;

    protected @Nullable String headers;

    @Column(name = "enqueued_at")
    protected Instant enqueuedAt;

    @Column(name = "enqueued_by")
    protected String enqueuedBy;

    JobInfo toInfo(Payloads payloads) {
        JobStatus now = JobStatus.valueOf(status);
        return new JobSnapshot(
                id,
                queue,
                now,
                (int) lane,
                payload,
                payloads.readHeaders(headers),
                attempts,
                recoveries,
                Optional.ofNullable(lastError),
                runAt,
                enqueuedAt,
                enqueuedBy,
                Optional.ofNullable(processedBy),
                Optional.ofNullable(claimedAt),
                JobPurge.ENDED.contains(now) ? Optional.of(statusDate) : Optional.empty());
    }
}
