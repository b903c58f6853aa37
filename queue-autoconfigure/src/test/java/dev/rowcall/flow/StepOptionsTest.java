package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rowcall.NonRetryableException;
import dev.rowcall.StepFailedException;
import dev.rowcall.StepOptions;
import dev.rowcall.harness.Log;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.Product;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class StepOptionsTest extends WorkflowTest {
    private static final StepOptions OWN = StepOptions.defaults();

    static class Declined extends IllegalStateException {}

    @Test
    void aStepHasItsOwnAttemptsAndBackoff() {
        define((number, flow) -> {
            flow.step("call", OWN.withMaxAttempts(5).withBackoff(HOUR, HOUR), () -> {
                done.add(flow.job().attempt() + " of " + flow.job().maxAttempts());
                throw new IOException("Down");
            });
            return null;
        });
        long id = jobs.enqueue(queue, 1);
        advance(A_WHILE);
        assertThat(done).containsExactly("1 of 5");

        numbers(4).forEach(retry -> {
            skip(HOUR);
            advance(SECOND);
        });

        assertThat(errorOf(id)).contains("Down");
        assertThat(done).hasSize(5).endsWith("5 of 5");
    }

    @OnEachDatabase
    void everyReplayTellsADeclineFromATimeout() {
        StepOptions rules = OWN.withMaxAttempts(2)
                .withNoRetryFor(Declined.class)
                .withTimeout(SECOND)
                .withTransactional(product == Product.POSTGRESQL);
        define((number, flow) -> {
            try {
                flow.step("charge", rules, () -> {
                    ran.add(number);
                    if (number == 1) {
                        throw new RuntimeException(new Declined());
                    }
                    catchThrowable(gate::pass);
                });
            } catch (StepFailedException failed) {
                done.add(number + " "
                        + Stream.of(Declined.class, IllegalStateException.class, TimeoutException.class)
                                .map(failed::is)
                                .toList());
            }
            flow.sleep("rest", SECOND);
            return "over";
        });

        jobs.enqueueAll(queue, List.of(1, 2)).forEach(this::resultOf);

        assertThat(ran).containsExactlyInAnyOrder(1, 2, 2);
        assertThat(done).hasSize(4).containsOnly("1 [true, true, false]", "2 [false, false, true]");
    }

    @Test
    void aTransactionalCompensationWritesOnce() {
        worker().listeners().registerWorkflow(queue, Integer.class, DEFAULTS, (number, flow) -> {
            flow.onFailure("release", OWN.withTransactional(true), () -> {
                write(flow.job().attempt());
                Assert.state(flow.job().attempt() > 1, "A planned failure");
            });
            throw new NonRetryableException("Planned");
        });

        errorOf(jobs.enqueue(queue, 1));

        assertThat(written()).containsExactly(2);
    }

    @Test
    void theTimeAndARandomIdAreTheSameOnEveryReplay() {
        Instant start = now();
        define((number, flow) -> {
            done.add(flow.now("placed") + " " + flow.randomId("invoice"));
            flow.sleep("rest", SECOND);
            return flow.now("rested").toString();
        });

        assertThat(Instant.parse(resultOf(jobs.enqueue(queue, 1)))).isBetween(start.plus(SECOND), now());
        assertThat(done).hasSize(2).containsOnly(done.peek());
    }

    @Test
    void aMethodThatSwallowsTheEndOfARunIsToldSo() {
        define((number, flow) -> {
            Throwable end = catchThrowable(() -> flow.sleep("rest", SECOND));
            if (end != null && number == 2) {
                throw new IllegalStateException("It is passed on", end);
            }
            if (number == 3) {
                work(flow, "next");
            }
            return "rested";
        });

        try (Log log = new Log().attach()) {
            List<Long> ids = jobs.enqueueAll(queue, List.of(1, 2, 3));

            assertThat(errorOf(ids.get(0))).contains("runCatching");
            assertThat(List.of(resultOf(ids.get(1)), resultOf(ids.get(2)))).containsOnly("rested");
            assertThat(log.warnings()).anyMatch(line -> line.contains("calls 'next' after its run has ended"));
            assertThat(done).containsExactly("next");
        }
    }
}
