package dev.rowcall.engine;

import dev.rowcall.NonRetryableException;
import dev.rowcall.RetryAfterException;
import dev.rowcall.StepOptions;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.task.Errors;
import dev.rowcall.task.LogThrottle;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what follows a failed attempt, and says so in the log. */
final class RetryPolicy {

    private static final Logger log = LoggerFactory.getLogger(RetryPolicy.class);

    private final QueueSettings settings;
    private final LogThrottle throttle;

    RetryPolicy(QueueSettings settings, Ticker ticker) {
        this.throttle = new LogThrottle(ticker);
        this.settings = settings;
    }

    /** An error that a whole batch shares may be another row's fault, so it is never final: the retry runs alone. */
    Outcome after(Attempt attempt, Throwable error, boolean shared) {
        Optional<Duration> notAttempted = NotAttemptedException.in(error).map(NotAttemptedException::delay);
        if (notAttempted.isPresent()) {
            log.atLevel(throttle.level())
                    .log(
                            "{} could not be attempted and waits, with no attempt spent: {}",
                            attempt,
                            Errors.summary(error));
            return new Outcome.Released(notAttempted.get());
        }
        Optional<Outcome> counted = attempt.workflow().afterTimeout();
        if (counted.isPresent() && attempt.stopReason() == Attempt.Stop.TIMEOUT) {
            return counted.get();
        }
        String stored = Errors.forStorage(error);
        Optional<Duration> spared = shared ? Optional.empty() : attempt.spare(StepOptions.defaults(), error);
        if (spared.isPresent()) {
            log.atLevel(throttle.level())
                    .log(
                            "{} waits for its circuit to close, with no attempt spent: {}",
                            attempt,
                            Errors.summary(error));
            return new Outcome.Retry(spared.get(), stored, Outcome.Count.AS_BEFORE);
        }
        if (!shared && isFinal(settings, attempt.countsAs(), error)) {
            if (attempt.workflow().undoesBeforeFailing()) {
                log.warn("{} has failed for good, and first undoes its steps: {}", attempt, Errors.summary(error));
                return new Outcome.Retry(Duration.ZERO, stored, Outcome.Count.NONE_FOR_UNDOING);
            }
            log.atError()
                    .setCause(throttle.mayLog() ? error : null)
                    .log(
                            "{} is FAILED after attempt {} and stays so until it is retried: {}",
                            attempt,
                            attempt.attempt(),
                            stored.lines().findFirst().orElse(""));
            return new Outcome.Failed(stored);
        }
        Duration delay = askedDelay(settings, error).orElseGet(() -> backoff(attempt));
        log.atLevel(throttle.level())
                .setCause(error)
                .log(
                        "{} failed attempt {} of {} and runs again in {} ms",
                        attempt,
                        attempt.attempt(),
                        settings.maxAttempts(),
                        delay.toMillis());
        return new Outcome.Retry(
                delay, stored, attempt.workflow().hasAdvanced() ? Outcome.Count.ONE : Outcome.Count.ONE_MORE);
    }

    /** Empty if no attempt follows the one of this number. */
    static Optional<Duration> delayAfter(QueueSettings settings, int number, Throwable error) {
        return isFinal(settings, number, error)
                ? Optional.empty()
                : askedDelay(settings, error)
                        .or(() -> Optional.of(settings.backoff().after(number)));
    }

    private static boolean isFinal(QueueSettings settings, int number, Throwable error) {
        return number >= settings.maxAttempts() || isHopeless(settings, error);
    }

    /** Whether the error itself rules a retry out. */
    static boolean isHopeless(QueueSettings settings, Throwable error) {
        return decisive(settings, error)
                .filter(cause -> !(cause instanceof RetryAfterException))
                .isPresent();
    }

    static Optional<Duration> askedDelay(QueueSettings settings, Throwable error) {
        return decisive(settings, error)
                .map(cause -> cause instanceof RetryAfterException asked ? asked.delay() : null);
    }

    private Duration backoff(Attempt attempt) {
        Duration backoff = settings.backoff().after(attempt.countsAs());
        return attempt.content()
                .retryWithin()
                .filter(limit -> limit.compareTo(backoff) < 0)
                .orElse(backoff);
    }

    /** The outermost exception that has a say in the retry. */
    private static Optional<Throwable> decisive(QueueSettings settings, Throwable error) {
        return Errors.chain(error)
                .filter(cause -> cause instanceof RetryAfterException
                        || cause instanceof NonRetryableException
                        || settings.noRetryFor().stream().anyMatch(type -> type.isInstance(cause)))
                .findFirst();
    }
}
