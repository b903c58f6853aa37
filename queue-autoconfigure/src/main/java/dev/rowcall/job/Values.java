package dev.rowcall.job;

import dev.rowcall.JobResultException;
import dev.rowcall.JobStatus;
import dev.rowcall.NonRetryableException;
import dev.rowcall.payload.Payloads;
import dev.rowcall.store.jdbc.Encoding;
import java.lang.reflect.Type;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Turns results, signals and the values of steps into JSON that the database can store, and back. */
public record Values(Payloads payloads, Encoding encoding) {

    /** The types of work that has not been done yet. They are named, since not all are on every class path. */
    private static final Set<String> PENDING = Set.of(
            "java.util.concurrent.Future",
            "java.util.concurrent.CompletionStage",
            "java.util.concurrent.Flow$Publisher",
            "org.reactivestreams.Publisher");

    /** Whether an object of this type only stands for a value that is still to come. */
    public static boolean isPending(Class<?> type) {
        return PENDING.contains(type.getName())
                || Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                        .anyMatch(Values::isPending);
    }

    /** Throws {@link IllegalArgumentException} if it cannot be stored. */
    public String write(String what, String queue, Object value) {
        return encode(queue, asJson(what, queue, value));
    }

    /** As it is stored. */
    public String encode(String queue, String json) {
        return encoding.escapeJson(payloads.codec().encode(queue, json));
    }

    public String decode(String stored) {
        return payloads.codec().decode(stored);
    }

    /** The first half of {@link #write}. */
    public String asJson(String what, String queue, Object value) {
        Assert.notNull(value, () -> "The %s for queue '%s' is null".formatted(what, queue));
        Assert.isTrue(
                !isPending(value.getClass()),
                () -> "The %s for queue '%s' is a %s. Wait for its value, and return that"
                        .formatted(what, queue, value.getClass().getName()));
        return encoding.escapeJson(payloads.writeValue(what, queue, value));
    }

    /** For what a handler has returned, which another attempt would not mend. Null stands for no value, and so does an empty Optional. */
    public @Nullable String writeReturned(String what, String queue, @Nullable Object returned) {
        Object value = returned instanceof Optional<?> optional ? optional.orElse(null) : returned;
        try {
            return value == null ? null : write(what, queue, value);
        } catch (IllegalArgumentException unstorable) {
            throw new NonRetryableException(String.valueOf(unstorable.getMessage()), unstorable);
        }
    }

    /** The function makes the exception for JSON that is not of the type, from words that say so. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T, E extends Throwable> T read(String json, Type type, Function<String, E> unreadable) throws E {
        return (T) payloads.read(
                json, type, why -> unreadable.apply("cannot be read as " + type.getTypeName() + ": " + why));
    }

    @SuppressWarnings("TypeParameterUnusedInFormals")
    public <T> T readResult(long job, String json, Type type) {
        return read(json, type, why -> new JobResultException(job, JobStatus.DONE, "has a result that " + why));
    }
}
