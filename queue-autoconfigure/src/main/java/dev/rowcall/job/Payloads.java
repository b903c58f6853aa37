package dev.rowcall.job;

import dev.rowcall.NonRetryableException;
import dev.rowcall.engine.Errors;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Turns payloads and headers into JSON and back, with the application's Jackson modules. */
public final class Payloads {

    static final int MAX_PAYLOAD_BYTES = 1024 * 1024;
    static final int MAX_HEADER_BYTES = 8 * 1024;

    private static final TypeReference<Map<String, String>> HEADERS = new TypeReference<>() {};

    private final JsonMapper mapper;

    public Payloads(JsonMapper applicationMapper) {
        this.mapper = applicationMapper
                .rebuild()
                // A job that is already queued must still run after its record gains or loses a component.
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                // An object that Jackson cannot see into would be stored as {}, and its data lost.
                .enable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .disable(SerializationFeature.INDENT_OUTPUT)
                .build();
    }

    String write(String queue, @Nullable Object payload) {
        if (payload == null) {
            throw new IllegalArgumentException("The payload for queue '" + queue + "' is null");
        }
        return write(payload, "payload", queue, MAX_PAYLOAD_BYTES);
    }

    @Nullable
    String writeHeaders(String queue, Map<String, String> headers) {
        return headers.isEmpty() ? null : write(headers, "header map", queue, MAX_HEADER_BYTES);
    }

    /** A trace with more baggage than fits is dropped, since it is no reason to refuse a job. */
    @Nullable
    String writeTrace(Map<String, String> trace) {
        String json = trace.isEmpty() ? null : mapper.writeValueAsString(trace);
        return json == null || json.length() > MAX_HEADER_BYTES ? null : json;
    }

    public Object read(String json, Type type) {
        Object payload;
        try {
            payload = mapper.readValue(json, mapper.constructType(type));
        } catch (JacksonException error) {
            throw new NonRetryableException(
                    "The payload cannot be read as %s. Mend the listener's parameter type, then retry the job"
                            .formatted(type.getTypeName()),
                    error);
        }
        if (payload == null) {
            throw new NonRetryableException("The payload is JSON's null, which no listener takes");
        }
        return payload;
    }

    Map<String, String> readHeaders(@Nullable String json) {
        return json == null ? Map.of() : Collections.unmodifiableMap(mapper.readValue(json, HEADERS));
    }

    private String write(Object value, String what, String queue, int limit) {
        LimitedBuffer json = new LimitedBuffer(limit);
        try {
            // As bytes, Jackson escapes what UTF-8 cannot hold, such as half a surrogate pair.
            mapper.writeValue(json, value);
        } catch (RuntimeException error) {
            String problem = json.overflowed
                    ? "takes more than %d bytes as JSON. Store the data elsewhere and enqueue its key".formatted(limit)
                    : "cannot be written as JSON: " + Errors.summary(error);
            throw new IllegalArgumentException(
                    "The %s for queue '%s', a %s, %s"
                            .formatted(what, queue, value.getClass().getName(), problem),
                    error);
        }
        return json.toString(StandardCharsets.UTF_8);
    }

    /** Stops a huge payload at the limit, before it has been written out. */
    private static final class LimitedBuffer extends ByteArrayOutputStream {

        private final int limit;
        private boolean overflowed;

        LimitedBuffer(int limit) {
            this.limit = limit;
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            if (length > limit - count) {
                overflowed = true;
                throw new IllegalStateException("Over " + limit + " bytes");
            }
            super.write(bytes, offset, length);
        }
    }
}
