package dev.rowcall.workflow;

import dev.rowcall.StepInfo.Kind;
import dev.rowcall.StepOptions;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.job.Traces;
import dev.rowcall.listener.TransactionalHandler;
import dev.rowcall.payload.Codec;
import dev.rowcall.store.Database;
import dev.rowcall.store.queue.StatusRepository;
import dev.rowcall.task.Errors;
import dev.rowcall.workflow.store.Step;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionStatus;

/** Runs the work of one run's steps and compensations, an attempt at a time, and records how it went. */
final class Steps {

    private static final Logger log = LoggerFactory.getLogger(Steps.class);

    private final RunServices parts;
    private final Supplier<PlatformTransactionManager> transactions;
    private final Attempt attempt;
    private final Records records;
    private final StepValues values;
    private final RunEnd end;
    private @Nullable String running;

    Steps(
            RunServices parts,
            Supplier<PlatformTransactionManager> transactions,
            Attempt attempt,
            Records records,
            StepValues values,
            RunEnd end) {
        this.values = values;
        this.transactions = transactions;
        this.parts = parts;
        this.attempt = attempt;
        this.records = records;
        this.end = end;
    }

    /** The name of the step whose work is running. */
    Optional<String> running() {
        return Optional.ofNullable(running);
    }

    /** Returns the record once it has ended. If another attempt is to follow, it ends the run. */
    Step run(Step step, Callable<?> work, Type type, StepOptions options) {
        end.check();
        values.checkType(step, type);
        Traces.StepSpan span = parts.traces().step(step.name());
        try {
            Step done = options.transactional()
                    ? inTransaction(step, work, type, options)
                    : records.save(values.done(step, call(step, work, options), type, attempt.time()));
            attempt.workflow().advanced();
            return done;
        } catch (Suspension early) {
            throw early;
        } catch (Throwable error) {
            span.failed(error);
            return failed(step, error, options);
        } finally {
            span.end();
        }
    }

    private @Nullable Object call(Step step, Callable<?> work, StepOptions options) throws Exception {
        running = step.name();
        attempt.workflow().beginStep(step.attempts() + 1, options);
        Object value;
        try {
            value = work.call();
        } finally {
            running = null;
            attempt.workflow().endStep();
        }
        // Work that returns after an interrupt may be left undone. After a cancel it is recorded all the same, so that
        // it is compensated.
        if (end.hasCome() || attempt.isSetAside() || (attempt.isStopRequested() && !attempt.isCancelled())) {
            throw end.with(Outcome.INTERRUPTED);
        }
        return value;
    }

    private Step inTransaction(Step step, Callable<?> work, Type type, StepOptions options) throws Exception {
        PlatformTransactionManager manager = transactions.get();
        TransactionStatus transaction = manager.getTransaction(null);
        try {
            parts.enterTransaction().run();
            Object value = call(step, work, options);
            end.check();
            TransactionalHandler.requireCommittable(transaction, "step");
            // First, since that changes the version of an entity. The record comes last, so that the job is locked only
            // for the commit.
            transaction.flush();
            Step done = values.done(step, value, type, attempt.time());
            values.refuseIfChanged(done, type);
            write(done);

            manager.commit(transaction);
            return records.saved(done);
        } catch (Exception | Error error) {
            TransactionalHandler.rollBack(manager, transaction, error);
            throw error;
        }
    }

    private void write(Step done) {
        Database database = parts.database();
        try {
            database.inCallerTransaction(tx -> {
                StatusRepository.of(tx, parts.table()).prepareLastWrites(List.of(attempt.id()));
                return records.write(tx, same -> done);
            });
        } catch (DataAccessException error) {
            if (database.dialect().isLockTimeout(error)) {
                throw end.failing(new NotAttemptedException("another transaction holds its row", error, Duration.ZERO));
            }
            throw error;
        }
    }

    private Step failed(Step step, Throwable error, StepOptions options) {
        end.check();
        if (error instanceof Codec.Failure codec
                && NotAttemptedException.in(error).isPresent()) {
            throw end.failing(codec);
        }
        if (error instanceof CannotCreateTransactionException
                && step.kind() == Kind.STEP
                && !attempt.databaseTakesWrites()) {
            throw end.failing(new NotAttemptedException(error));
        }
        String text = Errors.forStorage(error);
        Optional<Duration> spared = attempt.spare(options, error);
        Step tried = spared.isPresent() ? step : step.attempted(text);
        Duration delay = spared.or(() -> attempt.retryDelay(options, tried.attempts(), error))
                .orElse(null);
        if (delay == null) {
            log.warn(
                    "{} gives up '{}' after attempt {}: {}",
                    attempt,
                    step.name(),
                    tried.attempts(),
                    Errors.summary(error));
            return records.save(tried.failed(attempt.time(), error));
        }
        log.atLevel(parts.levelOfAFailure(attempt.queue()))
                .setCause(error)
                .log(
                        "{} failed attempt {} of '{}', and tries it again in {} ms",
                        attempt,
                        step.attempts() + 1,
                        step.name(),
                        delay.toMillis());
        Instant next = attempt.time().plus(delay);
        records.save(tried.dueAt(next));
        // The job's error stays the one that the compensations are for.
        throw end.with(
                step.kind() == Kind.COMPENSATION
                        ? new Outcome.Parked(step.name(), attempt.time(), next)
                        : new Outcome.Retry(
                                delay,
                                Errors.cut("The step '" + step.name() + "' failed: " + text),
                                Outcome.Count.NONE));
    }
}
