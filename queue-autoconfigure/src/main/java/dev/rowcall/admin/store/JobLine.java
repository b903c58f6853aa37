package dev.rowcall.admin.store;

import dev.rowcall.JobStatus;
import dev.rowcall.JobSummary;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/** A job in a list. */
public record JobLine(
        long id,
        String queue,
        JobStatus status,
        long lane,
        Optional<String> partition,
        Instant runAt,
        Instant changedAt,
        int attempts,
        String payloadStart,
        Optional<String> errorStart)
        implements JobSummary {

    /** Lists take the jobs in partitions as one lane, which comes before every priority. */
    static final long IN_PARTITIONS = Integer.MAX_VALUE + 1L;

    /** Where a list goes on from. The time is the run time of a READY job, and otherwise the status date. */
    public record Bookmark(JobStatus status, long lane, Instant time, long id) {
        /** Throws {@link IllegalArgumentException} unless the text came from {@link #toString()}. */
        public static Bookmark parse(String text) {
            Assert.isTrue(
                    text.matches("[A-Z]+(_-?\\d{1,18}){3}")
                            && Stream.of(JobStatus.values()).anyMatch(status -> text.startsWith(status + "_")),
                    "The place in the list is invalid. Begin again with its first page");
            String[] parts = text.split("_", -1);
            return new Bookmark(
                    JobStatus.valueOf(parts[0]),
                    Long.parseLong(parts[1]),
                    Instant.EPOCH.plus(Long.parseLong(parts[2]), ChronoUnit.MICROS),
                    Long.parseLong(parts[3]));
        }

        @Override
        public String toString() {
            return status + "_" + lane + "_" + (time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000) + "_" + id;
        }
    }

    public Bookmark place() {
        return new Bookmark(status, lane, status == JobStatus.READY ? runAt : changedAt, id);
    }
}
