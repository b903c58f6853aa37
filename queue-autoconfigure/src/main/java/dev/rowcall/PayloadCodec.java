package dev.rowcall;

/**
 * A bean that sees each value before Rowcall stores it, as for encryption: payloads, results, the values of steps, signals,
 * a workflow's state, and checkpoints. Headers, keys, tags and errors are stored as they are. Any thread may call it.
 *
 * <p>Rowcall marks what it has encoded. So {@link #decode} gets only what {@link #encode} has returned, and values from
 * before the codec, or from plain SQL, are read as they are. To rotate keys, put the key's id into that text.
 *
 * <p>If a call throws, Rowcall tries the codec on another value. If that fails too, or the exception is a
 * {@link RetryAfterException}, the codec counts as down, and jobs wait with no attempt spent. Otherwise the attempt fails.
 */
public interface PayloadCodec {

    /** Returns the text to store, which may take up to 1 MiB. */
    String encode(String queue, String json);

    /** The queue is the one that it was encoded for, even if the job has been moved since. */
    String decode(String queue, String stored);
}
