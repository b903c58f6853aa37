package dev.rowcall;

/** The jobs of one call of a batch listener. An index is a position in the list of payloads. */
public interface BatchContext {

    JobContext job(int index);

    /**
     * Fails one job's attempt when the listener returns, and leaves the others to complete. A transactional listener's
     * writes are then rolled back, and it is called again at once without that job.
     */
    void fail(int index, Throwable cause);
}
