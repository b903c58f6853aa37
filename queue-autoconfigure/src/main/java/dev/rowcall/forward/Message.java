package dev.rowcall.forward;

import dev.rowcall.NonRetryableException;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.Content;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.payload.Json;
import dev.rowcall.testing.ForwardedMessage;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** One job on its way to a broker. */
record Message(Attempt attempt, String id, Optional<String> key, Map<String, String> headers, String body)
        implements ForwardedMessage {
    static Message of(Attempt attempt) {
        Content job = attempt.content();
        Optional<String> key = Optional.ofNullable(job.linked()).map(LinkedJob::orderKey);
        Map<String, String> headers = new LinkedHashMap<>(job.headers());
        headers.putAll(job.trace());
        headers.put("rowcall-message-id", job.idempotencyKey());
        if (!attempt.isOfMainDatabase()) {
            headers.put("rowcall-database", attempt.database());
        }
        key.ifPresent(present -> headers.put("rowcall-order-key", present));
        return new Message(
                attempt,
                job.idempotencyKey(),
                key,
                Collections.unmodifiableMap(headers),
                ((Json) job.payload(Json.class)).text());
    }

    /** For a message that the broker would refuse again. */
    void refuse(String reason) {
        attempt.fail(new NonRetryableException(reason));
    }

    /** For one that the broker may take later, or may have taken. */
    void failForNow(Throwable cause) {
        attempt.fail(cause);
    }

    @Override
    public String toString() {
        return "Message " + id;
    }
}
