package dev.rowcall.payload;

import dev.rowcall.PayloadCodec;
import dev.rowcall.RetryAfterException;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.task.Errors;
import dev.rowcall.task.Task;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import tools.jackson.databind.json.JsonMapper;

/** Calls the application's {@link PayloadCodec}, if it has one. What that has encoded is stored as a mark, the queue, and its text as a JSON string. */
public final class Codec {

    /** No JSON begins so. */
    private static final String MARK = "encoded ";

    private static final String SAMPLE = "true";
    private static final Duration WHILE_DOWN = Duration.ofSeconds(1);

    /** A value cannot be encoded or decoded. If the codec is down, a {@link NotAttemptedException} is among the causes. */
    public static final class Failure extends IllegalStateException {

        private static final long serialVersionUID = 1L;

        Failure(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    private final Supplier<Optional<PayloadCodec>> bean;
    private final Task watch =
            new Task("codec", this::runOnce).withBackoff(Duration.ofMillis(500), Duration.ofSeconds(5));
    private final Set<String> downFor = ConcurrentHashMap.newKeySet();

    /** The bean is looked up on first use, since it may itself need the JobQueue. */
    public Codec(Supplier<Optional<PayloadCodec>> bean) {
        this.bean = bean;
    }

    /** It fails for as long as the codec is down, which health then shows. */
    public Task task() {
        return watch;
    }

    public boolean isPresent() {
        return bean.get().isPresent();
    }

    /** How long the queue's jobs are to wait. One that started now might do its work, and then be unable to store that it has. */
    public Optional<Duration> whileDown(String queue) {
        return downFor.contains(queue) ? Optional.of(WHILE_DOWN) : Optional.empty();
    }

    public String encode(String queue, String json) {
        if (!isPresent()) {
            return json;
        }
        String stored = MARK + queue + " "
                + JsonMapper.shared().writeValueAsString(call("encode", queue, codec -> codec.encode(queue, json)));
        Assert.isTrue(
                stored.getBytes(StandardCharsets.UTF_8).length <= Payloads.MAX_PAYLOAD_BYTES,
                () ->
                        "A value for queue '%s' takes more than %d bytes once it is encoded. Store the data elsewhere and enqueue its key"
                                .formatted(queue, Payloads.MAX_PAYLOAD_BYTES));
        return stored;
    }

    public String decode(String stored) {
        if (!stored.startsWith(MARK)) {
            return stored;
        }
        if (!isPresent()) {
            throw new Failure("The value was stored through a PayloadCodec, and this node has no such bean", null);
        }
        String[] parts = stored.split(" ", 3);
        return call(
                "decode",
                parts[1],
                codec -> codec.decode(parts[1], JsonMapper.shared().readValue(parts[2], String.class)));
    }

    /** If the codec works on another value, it may only just have come back, so it gets one more try. */
    private String call(String verb, String queue, Function<PayloadCodec, String> work) {
        PayloadCodec codec = bean.get().orElseThrow();
        String message = "The PayloadCodec cannot %s a value of queue '%s'".formatted(verb, queue);
        for (boolean again = true; ; again = false) {
            try {
                return Objects.requireNonNull(work.apply(codec), "It has returned null");
            } catch (RuntimeException error) {
                Optional<Duration> down = Errors.chain(error)
                        .flatMap(cause ->
                                cause instanceof RetryAfterException asked ? Stream.of(asked.delay()) : Stream.of())
                        .findFirst()
                        .or(() -> works(codec, queue) ? Optional.empty() : Optional.of(WHILE_DOWN));
                if (down.isPresent()) {
                    downFor.add(queue);
                    watch.wake();
                    throw new Failure(
                            message + " for now", new NotAttemptedException(Errors.words(error), error, down.get()));
                }
                if (!again) {
                    throw new Failure(message, error);
                }
            }
        }
    }

    private static boolean works(PayloadCodec codec, String queue) {
        try {
            tryOut(codec, queue);
            return true;
        } catch (RuntimeException down) {
            return false;
        }
    }

    private static void tryOut(PayloadCodec codec, String queue) {
        Assert.state(
                SAMPLE.equals(codec.decode(queue, codec.encode(queue, SAMPLE))),
                "The PayloadCodec does not give back what it has encoded");
    }

    private Duration runOnce() {
        for (String queue : List.copyOf(downFor)) {
            tryOut(bean.get().orElseThrow(), queue);
            downFor.remove(queue);
        }
        return Task.UNTIL_WOKEN;
    }
}
