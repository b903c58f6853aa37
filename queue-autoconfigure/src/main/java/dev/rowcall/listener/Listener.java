package dev.rowcall.listener;

import dev.rowcall.JobHandler;
import dev.rowcall.ListenerOptions;
import java.lang.reflect.Type;
import org.springframework.transaction.TransactionDefinition;

/**
 * The application's code for one queue.
 *
 * @param origin names that code in errors
 * @param transaction how the transaction of a transactional listener is to be run
 */
public record Listener(
        String queue,
        String origin,
        Type payloadType,
        ListenerOptions options,
        TransactionDefinition transaction,
        JobHandler<Object> handler) {}
