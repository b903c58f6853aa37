package dev.rowcall;

/**
 * The Spring event for a job that has ended {@code FAILED}.
 *
 * <p>It is published on the node that ran the job, after the commit, on a thread of its own and outside any
 * transaction. The event is lost, though never the {@code FAILED} job, if the node ends in between or 10,000 events are
 * waiting already.
 */
public interface JobFailedEvent {

    /** See {@link JobContext#database()}. */
    String database();

    long id();

    String queue();

    int attempts();

    /** What the last attempt threw, or Rowcall's own exception for a timeout or a job that keeps killing its node. */
    Throwable cause();
}
