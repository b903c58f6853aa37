package dev.rowcall;

import java.util.Map;
import java.util.Optional;

/** A job that has ended {@code FAILED}, as a {@link QueueFailureListener} gets it. The job may have been retried or deleted since. */
public interface JobFailure {

    long jobId();

    String queue();

    int attempts();

    /** As {@link JobInfo#lastError()} was. */
    String error();

    Map<String, String> headers();

    /** As JSON. Empty if it has more than 1 MiB, which only a plain insert can store. */
    Optional<String> payload();
}
