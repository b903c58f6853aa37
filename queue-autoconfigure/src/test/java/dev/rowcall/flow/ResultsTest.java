package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobResultException;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.ResultHandler;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import dev.rowcall.testsupport.Eventually;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ResultsTest extends SteppedTest {

    private static final Duration LONG = Eventually.PATIENCE;

    record Receipt(int number, String text) {}

    @OnEachDatabase
    void aResultIsStoredWithTheCompletionAndAwaitedOnAnotherNode() {
        storeAndAwait(DEFAULTS);
    }

    @OnEachDatabase
    void soIsATransactionalListeners() {
        storeAndAwait(TRANSACTIONAL);
    }

    @Test
    void everyEndWithoutAResultSaysWhy() {
        List<Object> returned = Arrays.asList(null, "x".repeat(1 << 20), new CompletableFuture<>(), List.of());
        answer(DEFAULTS, (number, job) -> returned.get(number));
        List<Long> ids = jobs.enqueueAll(queue, numbers(4));
        long cancelled = jobs.enqueue(queue, 0, PLAIN.withDelay(HOUR));
        jobs.cancel(cancelled);
        advance(SECOND);

        Map.of(
                        ids.get(0),
                        "DONE, but has no result",
                        ids.get(1),
                        "takes more than 1048576 bytes",
                        ids.get(2),
                        "Wait for its value",
                        ids.get(3),
                        "cannot be read as",
                        cancelled,
                        "is CANCELLED",
                        -1L,
                        "does not exist")
                .forEach((id, why) -> assertThatThrownBy(() -> jobs.awaitResult(id, Receipt.class, LONG))
                        .isInstanceOf(JobResultException.class)
                        .hasMessageContaining(why));
        assertThat(app.job(ids.get(1)).attempts()).isOne();
        assertThatThrownBy(jobs.awaitResultAsync(cancelled, Receipt.class, LONG)::join)
                .hasCauseInstanceOf(JobResultException.class);
    }

    @OnEachDatabase
    void aFollowUpReadsItsGroupsResultsWhichNoPurgeTakesBefore() {
        answer(DEFAULTS, (number, job) -> {
            if (number >= 0) {
                return number * 10;
            }
            gate.pass();
            return List.copyOf(
                    jobs.groupResults(job.finishedGroup().orElseThrow().id(), Integer.class)
                            .values());
        });
        long group = jobs.enqueueGroup(queue, numbers(3), PLAIN.withFollowUp(queue, -1));
        untilArrivals(1);

        assertThat(jobs.purge(queue, JobStatus.DONE, Duration.ZERO)).isZero();
        gate.open();

        long followUp = jobs.findGroup(group).orElseThrow().followUpId().orElseThrow();
        until(followUp, JobStatus.DONE);
        assertThat(jobs.awaitResult(followUp, int[].class, LONG).orElseThrow()).containsExactly(0, 10, 20);
        assertThat(jobs.purge(queue, JobStatus.DONE, Duration.ZERO)).isEqualTo(4);
    }

    private void answer(ListenerOptions options, ResultHandler<Integer> handler) {
        worker().listeners().registerWithResult(queue, Integer.class, options, handler);
    }

    private void storeAndAwait(ListenerOptions options) {
        String large = "😀".repeat(10_000);
        answer(options, (number, job) -> {
            gate.pass();
            return new Receipt(number, large.repeat(number));
        });
        List<Long> ids = jobs.enqueueAll(queue, numbers(2));
        CompletableFuture<Optional<Receipt>> later = jobs.awaitResultAsync(ids.get(1), Receipt.class, LONG);

        assertThat(jobs.awaitResult(ids.get(0), Receipt.class, Duration.ofMillis(50)))
                .isEmpty();
        gate.open();
        untilCount(JobStatus.DONE, 2);
        advance(SECOND);
        assertThat(jobs.awaitResult(ids.get(0), Receipt.class, LONG)).contains(new Receipt(0, ""));
        assertThat(later.join()).contains(new Receipt(1, large));
        assertThat(app.job(ids.get(0)).result()).contains("{\"number\":0,\"text\":\"\"}");
    }
}
