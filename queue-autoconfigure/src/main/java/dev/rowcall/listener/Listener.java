package dev.rowcall.listener;

import dev.rowcall.BatchContext;
import dev.rowcall.ListenerOptions;
import dev.rowcall.Workflow;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.TransactionDefinition;

/**
 * The application's code for one queue. One that takes single jobs is called with lists of one.
 *
 * @param origin names that code in errors
 * @param batch how many jobs a call takes at most; null for a listener of single jobs
 * @param transaction how the transaction of a transactional listener is to be run
 */
public record Listener(
        String queue,
        String origin,
        Type payloadType,
        @Nullable Integer batch,
        ListenerOptions options,
        TransactionDefinition transaction,
        Kind kind,
        Code code) {

    /** What the code does beside its work. */
    public enum Kind {
        PLAIN,
        RETURNS_A_RESULT,
        WORKFLOW
    }

    /** The code itself. */
    @FunctionalInterface
    public interface Code {

        /** Returns the result, or null for none. Only a workflow is given the last argument. */
        @Nullable
        Object run(List<Object> payloads, BatchContext batch, @Nullable Workflow flow) throws Exception;
    }
}
