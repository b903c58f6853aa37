package dev.rowcall.payload;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.rowcall.JobOptions;
import dev.rowcall.NonRetryableException;
import dev.rowcall.RetryAfterException;
import dev.rowcall.task.Errors;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.MutableConfigOverride;
import tools.jackson.databind.deser.AbstractDeserializer;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** Turns payloads and headers into JSON and back, with the application's Jackson modules. */
public final class Payloads {

    public static final int MAX_PAYLOAD_BYTES = 1024 * 1024;
    static final int MAX_HEADER_BYTES = 8 * 1024;

    private static final TypeReference<Map<String, String>> HEADERS = new TypeReference<>() {};

    private final JsonMapper mapper;
    private final JsonMapper withoutFinalFields;
    private final JsonMapper strict;
    private final JsonMapper findsRenames;
    private final Codec codec;
    private final LossCheck losses;
    private final TypedQueues queues = new TypedQueues();
    private final Subtypes subtypes;
    private final Map<String, Type> listenerTypes = new ConcurrentHashMap<>();

    public Payloads(JsonMapper applicationMapper) {
        this(applicationMapper, new Codec(Optional::empty));
    }

    public Payloads(JsonMapper applicationMapper, Codec codec) {
        this.codec = codec;
        Beans beans = new Beans();
        this.withoutFinalFields = applicationMapper
                .rebuild()
                // A job that is already queued must still run after its record gains or loses a component.
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                // An object that Jackson cannot see into would be stored as {}, and its data lost.
                .enable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
                // An empty list must not come back as null, nor a null look like a property that was renamed.
                .changeDefaultPropertyInclusion(
                        any -> JsonInclude.Value.construct(JsonInclude.Include.ALWAYS, JsonInclude.Include.ALWAYS))
                .disable(SerializationFeature.INDENT_OUTPUT)
                .disable(
                        DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE,
                        DateTimeFeature.WRITE_DATES_WITH_CONTEXT_TIME_ZONE)
                .enable(DateTimeFeature.WRITE_DATES_WITH_ZONE_ID)
                .withConfigOverride(OffsetDateTime.class, Payloads::asText)
                .withConfigOverride(ZonedDateTime.class, Payloads::asText)
                .addModule(new PayloadModule(beans))
                .build();
        this.mapper = withoutFinalFields
                .rebuild()
                .enable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS)
                .build();
        this.strict = mapper.rebuild()
                .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .build();
        this.findsRenames = strict.rebuild().addModule(new RenamedProperties()).build();
        this.subtypes = new Subtypes(mapper, queues);
        this.losses = new LossCheck(mapper, beans, this::read);
    }

    /** Has the queue's payloads checked against the type that its listener takes. */
    public void expect(String queue, Type type) {
        listenerTypes.put(queue, type);
    }

    /** Lets subtypes of this one arrive as themselves, as those of a type with a {@link QueueName} do. They may also lie in these packages. */
    public void takeSubtypes(Class<?> type, List<String> packages) {
        subtypes.open(type, packages);
    }

    /** What is written here has still to pass it. What is read passes it by itself. */
    public Codec codec() {
        return codec;
    }

    /** See {@link Outlines}. */
    public String outline(Type type) {
        return Outlines.of(mapper, type);
    }

    public TypedQueues typedQueues() {
        return queues;
    }

    /** The one that its type names. Throws {@link IllegalArgumentException} if there is none, or if its listener here takes another such type. */
    public String queueOf(@Nullable Object payload) {
        Assert.notNull(payload, "The payload is null");
        String name = payload.getClass().getName();
        String queue = queues.find(payload.getClass())
                .orElseThrow(() -> new IllegalArgumentException(
                        name + " has no @QueueName. Give it one, or call enqueue with a queue's name"));
        Class<?> taken = mapper.constructType(listenerTypes.getOrDefault(queue, Object.class))
                .getRawClass();
        Assert.isTrue(
                taken.isInstance(payload) || !queues.hasName(taken),
                () -> "%s names the queue '%s', whose listener takes %s".formatted(name, queue, taken.getName()));
        return queue;
    }

    public String write(String queue, @Nullable Object payload) {
        if (payload == null) {
            throw new IllegalArgumentException("The payload for queue '" + queue + "' is null");
        }
        String json = subtypes.named(
                write(payload, "payload", queue, MAX_PAYLOAD_BYTES), payload.getClass(), listenerTypes.get(queue));
        losses.check("payload for queue '" + queue + "'", payload, json, listenerTypes.get(queue));
        return json;
    }

    /** For what a job keeps beside its payload, under the same rules. The first two arguments name it in errors. */
    public String writeValue(String what, String queue, Object value) {
        String json = write(value, what, queue, MAX_PAYLOAD_BYTES);
        losses.check(what + " for queue '" + queue + "'", value, json, null);
        return json;
    }

    /** For one of Rowcall's own records, which may hold a whole payload. */
    public String writeWhole(Object record) {
        return write(record, "record", "", Integer.MAX_VALUE);
    }

    /** With the tags. */
    public @Nullable String writeHeaders(String queue, JobOptions options) {
        Assert.isTrue(
                !options.headers().containsKey(StoredTags.HEADER),
                "The header '" + StoredTags.HEADER + "' is Rowcall's own. Use withTag");
        Map<String, String> headers = options.headers();
        if (!options.tags().isEmpty()) {
            headers = new LinkedHashMap<>(headers);
            headers.put(StoredTags.HEADER, StoredTags.write(options.tags()));
        }
        return headers.isEmpty() ? null : write(headers, "header map", queue, MAX_HEADER_BYTES);
    }

    /** A trace with more baggage than fits is dropped, since it is no reason to refuse a job. */
    public @Nullable String writeTrace(Map<String, String> trace) {
        String json = trace.isEmpty() ? null : mapper.writeValueAsString(trace);
        return json == null || json.length() > MAX_HEADER_BYTES ? null : json;
    }

    /** Throws {@link NonRetryableException} if it cannot be read, unless a deserializer has asked for a retry. */
    public Object read(String json, Type type) {
        return read(
                json,
                type,
                why -> new NonRetryableException(
                        "The payload cannot be read as %s: %s. Mend the listener's parameter type, then retry the job"
                                .formatted(type.getTypeName(), why)));
    }

    /** The function makes the exception from words that say where and why, and quote no value. */
    public <E extends Throwable> Object read(String stored, Type type, Function<String, E> unreadable) throws E {
        String json = codec.decode(stored);
        Object value;
        try {
            Subtypes.Resolved own = subtypes.resolve(json, type, unreadable);
            value = readUnlessRenamed(own.json(), own.type());
        } catch (JacksonException error) {
            Errors.chain(error)
                    .filter(RetryAfterException.class::isInstance)
                    .findFirst()
                    .ifPresent(asked -> {
                        throw (RetryAfterException) asked;
                    });
            Optional<Object> recomputed =
                    error instanceof RenamedProperties.Found ? Optional.empty() : readWithoutFinalFields(json, type);
            value = recomputed.orElseThrow(() -> unreadable.apply(Unreadable.describe(error)));
        }
        if (value == null) {
            throw unreadable.apply("it is JSON's null");
        }
        return value;
    }

    /** Says why if the value's JSON, read as the type, would not be equal to it. */
    public Optional<String> whyNotEqual(Object value, String json, Type type) {
        try {
            return losses.difference(value, read(json, type, IllegalArgumentException::new));
        } catch (IllegalArgumentException unreadable) {
            return Optional.of("It cannot be read: " + unreadable.getMessage());
        }
    }

    /** Whether it is, or holds, an interface or abstract class of which nothing says what to make. */
    public boolean isAbstract(Type type) {
        return Stream.iterate(mapper.constructType(type), Objects::nonNull, JavaType::getContentType)
                .anyMatch(part -> part.isAbstract()
                        && !part.isContainerType()
                        && mapper._deserializationContext().findRootValueDeserializer(part)
                                instanceof AbstractDeserializer);
    }

    public Map<String, String> readHeaders(@Nullable String json) {
        if (json == null) {
            return Map.of();
        }
        Map<String, String> headers = mapper.readValue(json, HEADERS);
        headers.remove(StoredTags.HEADER);
        return Collections.unmodifiableMap(headers);
    }

    public Set<String> readTags(@Nullable String headers) {
        return StoredTags.mayBeIn(headers)
                ? StoredTags.read(mapper.readValue(headers, HEADERS).getOrDefault(StoredTags.HEADER, ""))
                : Set.of();
    }

    private @Nullable Object readUnlessRenamed(String json, Type type) {
        try {
            return read(strict, json, type);
        } catch (UnrecognizedPropertyException addedOrRenamed) {
            read(findsRenames, json, type);
            return read(mapper, json, type);
        }
    }

    /** A final field that cannot be read is no loss if its class works it out anew, with the same result. */
    private Optional<Object> readWithoutFinalFields(String json, Type type) {
        try {
            return Optional.ofNullable(read(withoutFinalFields, json, type))
                    .filter(payload ->
                            agree(mapper.readTree(json), mapper.readTree(mapper.writeValueAsString(payload))));
        } catch (JacksonException unreadableEitherWay) {
            return Optional.empty();
        }
    }

    private static boolean agree(JsonNode stored, JsonNode read) {
        return (stored.isObject() && read.isObject())
                ? stored.propertyNames().stream()
                        .filter(read::has)
                        .allMatch(name -> agree(stored.get(name), read.get(name)))
                : stored.equals(read);
    }

    private static @Nullable Object read(JsonMapper mapper, String json, Type type) {
        try (JsonParser parser = new ExactNumbers(mapper.createParser(json))) {
            return mapper.readValue(parser, mapper.constructType(type));
        }
    }

    /** A timestamp, which the application may prefer, has no offset. */
    private static void asText(MutableConfigOverride type) {
        type.setFormat(Objects.requireNonNullElse(type.getFormat(), JsonFormat.Value.empty())
                .withShape(JsonFormat.Shape.STRING));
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
