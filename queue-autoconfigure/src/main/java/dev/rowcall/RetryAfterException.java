package dev.rowcall;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Thrown by a handler, directly or as a cause, to fail its attempt and say when the next one runs. The delay takes the
 * place of the backoff. After the last attempt the job ends {@code FAILED}, as it does for any exception.
 *
 * <p>The job is retried even if this exception's own cause is listed in {@link QueueListener#noRetryFor()}.
 */
public class RetryAfterException extends RuntimeException {

    private static final long serialVersionUID = 1L;
    private static final Duration LONGEST = Duration.ofDays(36_500);

    private final Duration delay;

    public RetryAfterException(Duration delay) {
        this(delay, null);
    }

    /** The delay often comes from another server, so a negative one counts as zero, and one over 100 years as that. */
    public RetryAfterException(Duration delay, @Nullable Throwable cause) {
        super("Retry after " + Objects.requireNonNull(delay, "The delay is null"), cause);
        this.delay = delay.isNegative() ? Duration.ZERO : Collections.min(List.of(delay, LONGEST));
    }

    public Duration delay() {
        return delay;
    }
}
