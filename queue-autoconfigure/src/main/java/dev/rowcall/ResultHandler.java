package dev.rowcall;

import org.jspecify.annotations.Nullable;

/** A {@link JobHandler} whose job has a result. */
@FunctionalInterface
public interface ResultHandler<T> {

    /** Returns the result, or null for none. */
    @Nullable
    Object handle(T payload, JobContext job) throws Exception;
}
