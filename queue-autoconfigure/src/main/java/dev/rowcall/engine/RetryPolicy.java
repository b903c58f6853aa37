package dev.rowcall.engine;

import dev.rowcall.NonRetryableException;
import dev.rowcall.RetryAfterException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Decides what follows a failed attempt, and says so in the log. */
final class RetryPolicy {

    private static final Logger log = LoggerFactory.getLogger(RetryPolicy.class);
    private static final long QUIET_NANOS = Duration.ofSeconds(10).toNanos();

    private final QueueSettings settings;
    private final Ticker ticker;
    private final AtomicLong quietUntil = new AtomicLong();

    RetryPolicy(QueueSettings settings, Ticker ticker) {
        this.ticker = ticker;
        this.settings = settings;
    }

    /** An error that a whole batch shares may be another row's fault, so it is never final: the retry runs alone. */
    Outcome after(Attempt attempt, Throwable error, boolean shared) {
        Optional<Duration> notAttempted = NotAttemptedException.in(error).map(NotAttemptedException::delay);
        if (notAttempted.isPresent()) {
            log.atLevel(mayLog() ? Level.WARN : Level.DEBUG)
                    .log(
                            "{} could not be attempted and waits, with no attempt spent: {}",
                            attempt,
                            Errors.summary(error));
            return new Outcome.Released(notAttempted.get());
        }
        String stored = Errors.forStorage(error);
        // The outermost exception that has a say decides.
        Throwable decisive = Errors.chain(error)
                .filter(cause -> cause instanceof RetryAfterException || isFinal(cause))
                .findFirst()
                .orElse(null);
        boolean refused = decisive != null && !(decisive instanceof RetryAfterException);
        if (!shared && (attempt.attempt() >= settings.maxAttempts() || refused)) {
            log.atError()
                    .setCause(mayLog() ? error : null)
                    .log(
                            "{} is FAILED after attempt {} and stays so until it is retried: {}",
                            attempt,
                            attempt.attempt(),
                            stored.lines().findFirst().orElse(""));
            return new Outcome.Failed(stored);
        }
        Duration delay = decisive instanceof RetryAfterException asked ? asked.delay() : backoff(attempt);
        log.atLevel(mayLog() ? Level.WARN : Level.DEBUG)
                .setCause(error)
                .log(
                        "{} failed attempt {} of {} and runs again in {} ms",
                        attempt,
                        attempt.attempt(),
                        settings.maxAttempts(),
                        delay.toMillis());
        return new Outcome.Retry(delay, stored);
    }

    private Duration backoff(Attempt attempt) {
        Duration backoff = settings.backoff().after(attempt.attempt());
        return attempt.content()
                .retryWithin()
                .filter(limit -> limit.compareTo(backoff) < 0)
                .orElse(backoff);
    }

    private boolean isFinal(Throwable error) {
        return error instanceof NonRetryableException
                || settings.noRetryFor().stream().anyMatch(type -> type.isInstance(error));
    }

    /** When a whole queue fails, one stack trace now and then says as much as thousands. Each row keeps its own. */
    private boolean mayLog() {
        long now = ticker.nanos();
        long until = quietUntil.get();
        return now - until >= 0 && quietUntil.compareAndSet(until, now + QUIET_NANOS);
    }
}
