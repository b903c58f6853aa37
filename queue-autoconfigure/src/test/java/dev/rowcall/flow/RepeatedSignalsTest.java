package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.rowcall.JobOptions;
import dev.rowcall.NonRetryableException;
import dev.rowcall.UntakenSignal;
import dev.rowcall.harness.OnEachDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Signals with an id, and those that start their workflow. */
class RepeatedSignalsTest extends WorkflowTest {
    private static final JobOptions ANNS = PLAIN.withUniqueKey("ann");

    private void defineTwoPayments() {
        define((number, flow) -> flow.awaitSignal("paid", String.class, DAY).orElseThrow()
                + flow.awaitSignal("paid", String.class, DAY).orElseThrow());
    }

    @OnEachDatabase
    void aSignalWithAnIdCountsOnceBeforeAndAfterItIsTaken() {
        defineTwoPayments();
        long id = jobs.enqueue(queue, 1, ANNS);
        app.transactions().executeWithoutResult(transaction -> {
            assertThat(jobs.signal(id, "paid", "a", "event-1")).isTrue();
            assertThat(jobs.signal(id, "paid", "twice", "event-1")).isTrue();
        });
        until(() -> assertThat(app.job(id).steps()).hasSize(2));
        assertThat(jobs.signal(queue, "ann", "paid", "thrice", "event-1")).isTrue();

        jobs.signal(queue, "ann", "paid", "b", "event-2");

        assertThat(resultOf(id)).isEqualTo("ab");
        assertThat(List.of(jobs.signal(id, "paid", "b", "event-2"), jobs.signal(queue, "ann", "paid", "b", "event-2")))
                .containsOnly(true);
        assertThat(List.of(
                        jobs.signal(id, "paid", "c", "event-3"),
                        jobs.signal(id, "paid", "c", "event-3"),
                        jobs.signal(-1, "paid", "c", "event-3")))
                .containsOnly(false);
        assertThat(app.job(id).untakenSignals()).isEmpty();
    }

    @OnEachDatabase
    void aSignalStartsItsWorkflowUnlessThatRuns() {
        defineTwoPayments();
        long first = jobs.enqueueAndSignal(queue, 1, ANNS, "paid", "a");
        assertThat(jobs.enqueueAndSignal(queue, 2, ANNS, "paid", "b", "event-2"))
                .isEqualTo(first);
        assertThat(resultOf(first)).isEqualTo("ab");

        assertThat(jobs.enqueueAndSignal(queue, 2, ANNS, "paid", "b", "event-2"))
                .as("a repeat")
                .isEqualTo(first);
        long second = jobs.enqueueAndSignal(queue, 3, ANNS, "paid", "c");

        assertThat(app.job(second).untakenSignals())
                .extracting(UntakenSignal::payload)
                .containsExactly("\"c\"");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> jobs.enqueueAndSignal(queue, 1, PLAIN, "paid", "a"))
                .withMessageContaining("unique key");
    }

    @Test
    void aWorkflowThatIsBeingUndoneRefusesBoth() {
        define((number, flow) -> {
            flow.onFailure("release", gate::pass);
            throw new NonRetryableException("Planned");
        });
        jobs.enqueue(queue, 1, ANNS);
        untilArrivals(1);

        assertThatIllegalStateException()
                .isThrownBy(() -> jobs.enqueueAndSignal(queue, 2, ANNS, "paid", "a"))
                .withMessageContaining("undoing");
    }
}
