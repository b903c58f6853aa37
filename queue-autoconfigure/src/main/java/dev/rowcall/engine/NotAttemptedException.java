package dev.rowcall.engine;

import dev.rowcall.task.Errors;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says that the attempt broke off for a reason that has nothing to do with its row, such as a database that cannot be reached. The row is released with no attempt spent. Since the next row would fare no better, the node
 * also leaves the row's lane alone for the delay.
 */
public final class NotAttemptedException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final Duration delay;

    public NotAttemptedException(Throwable cause) {
        this(Errors.words(cause), cause, Duration.ofSeconds(1));
    }

    public NotAttemptedException(String reason, @Nullable Throwable cause, Duration delay) {
        super(reason, cause);
        this.delay = delay;
    }

    /** The one among the error and its causes. */
    public static Optional<NotAttemptedException> in(Throwable error) {
        return Errors.chain(error)
                .filter(NotAttemptedException.class::isInstance)
                .map(NotAttemptedException.class::cast)
                .findFirst();
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    Duration delay() {
        return delay;
    }
}
