package dev.rowcall.testing.manual;

import dev.rowcall.store.jdbc.ApplicationJpa;
import dev.rowcall.store.jdbc.Loan;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.util.ReflectionUtils;

/**
 * Runs a job as a worker would: on a thread that has no request, login, transaction or entity manager. To let it see what the test has not
 * committed, each DataSource is wrapped so that it can give that thread the test's connection.
 */
public final class JobThreads implements BeanPostProcessor {

    private static final String NAME = "test-job";
    private static final int MILLIS_BETWEEN_LOOKS = 20;

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        return Loan.lending(bean);
    }

    /** Returns when the work has, and supervises it now and then until that. There is a loan if the test has a transaction open. */
    static void run(Optional<Loan> loan, Runnable work, Runnable supervision) {
        loan.ifPresent(any -> ApplicationJpa.flush());
        Executor alone = task -> loan.map(lent -> lent.borrower(task, NAME))
                .orElseGet(() -> new Thread(null, task, NAME, 0, false))
                .start();
        try {
            CompletableFuture<Void> job = CompletableFuture.runAsync(work, alone);
            while (!job.thenApply(none -> true)
                    .completeOnTimeout(false, MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS)
                    .join()) {
                supervision.run();
            }
        } catch (CompletionException failed) {
            ReflectionUtils.rethrowRuntimeException(Objects.requireNonNullElse(failed.getCause(), failed));
        } finally {
            loan.ifPresent(any -> ApplicationJpa.clear());
        }
    }
}
