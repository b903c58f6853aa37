package dev.rowcall.flow;

import static dev.rowcall.testsupport.Background.elsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobStatus;
import dev.rowcall.NonRetryableException;
import dev.rowcall.UntakenSignal;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.Product;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.support.TransactionTemplate;

class SignalsTest extends WorkflowTest {

    record Payment(String card) {}

    @OnEachDatabase
    void earlySignalsAreKeptInOrderAndAnEndedJobTakesNone() {
        long id = jobs.enqueue(queue, 1, PLAIN.withUniqueKey("order-1"));
        jobs.signal(id, "item", "a");
        jobs.signal(queue, "order-1", "item", "b");
        app.transactions().executeWithoutResult(open -> {
            jobs.signal(id, "item", "rolled back");
            open.setRollbackOnly();
        });

        define((number, flow) -> Stream.generate(
                        () -> flow.awaitSignal("item", String.class, DAY).orElseThrow())
                .limit(3)
                .collect(Collectors.joining()));

        untilWaitingFor(id, "item");
        assertThat(jobs.signal(id, "item", "c")).isTrue();
        assertThat(resultOf(id)).isEqualTo("abc");
        assertThat(List.of(
                        jobs.signal(id, "item", "d"),
                        jobs.signal(queue, "order-1", "item", "d"),
                        jobs.signal(-1, "item", "d")))
                .containsOnly(false);
    }

    @OnEachDatabase
    void aSignalAfterTheDeadlineDoesNotWinEvenIfTheJobHasNotRunSince() {
        define((number, flow) -> {
            String first = flow.awaitSignal("paid", String.class, HOUR).orElse("late");
            return first + " " + flow.awaitSignal("paid", String.class, DAY).orElseThrow();
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "paid");
        jobs.pause(queue);
        skip(HOUR.plus(SECOND));

        jobs.signal(id, "paid", "money");
        jobs.resume(queue);

        assertThat(resultOf(id)).isEqualTo("late money");
    }

    @OnEachDatabase
    void anOpenSignalHoldsUpNoOtherWorkflowAndItsTransactionDoesNotFail() {
        assumeRowLocks();
        define((number, flow) -> flow.awaitSignal("first", String.class, DAY).orElseThrow()
                + flow.awaitSignal("second", String.class, DAY).orElseThrow());
        for (Isolation isolation : List.of(Isolation.READ_COMMITTED, Isolation.REPEATABLE_READ)) {
            List<Long> ids = jobs.enqueueAll(queue, numbers(2));
            TransactionTemplate transactions = app.transactions();
            transactions.setIsolationLevel(isolation.value());

            transactions.executeWithoutResult(open -> {
                jobs.find(ids.get(0));
                elsewhere(() -> {
                            ids.forEach(id -> jobs.signal(id, "first", "a"));
                            ids.forEach(id -> untilWaitingFor(id, "second"));
                            return true;
                        })
                        .join();
                assertThat(jobs.signal(ids.get(0), "second", "b")).isTrue();
                elsewhere(() -> jobs.signal(ids.get(1), "second", "c")
                                && !resultOf(ids.get(1)).isEmpty())
                        .join();
            });

            assertThat(ids).map(this::resultOf).containsExactly("ab", "ac");
        }
    }

    @Test
    void aSignalWithTheNameOfAnotherWaitWakesItAtMostOnce() {
        define((number, flow) -> {
            ran.add(number);
            flow.sleep("rest", DAY);
            return null;
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "rest");

        jobs.signal(id, "rest", true);

        advance(A_WHILE);
        assertThat(ran).hasSizeLessThan(3);
    }

    @OnEachDatabase
    void oneThatCannotBeReadIsKeptAsideAndShownAndTheWaitGoesOn() {
        define((number, flow) -> {
            ran.add(number);
            return "paid "
                    + flow.awaitSignal("paid", Payment.class, DAY).orElseThrow().card();
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "paid");

        jobs.signal(id, "paid", Map.of("crad", "visa"));
        advance(A_WHILE);

        assertThat(app.job(id).waitingFor()).isPresent();
        assertThat(ran).hasSize(2);
        assertThat(app.job(id).untakenSignals())
                .singleElement()
                .satisfies(signal -> assertThat(signal.error().orElseThrow()).contains("crad"));
        assertThat(state().count("rowcall.signals.untaken")).isOne();
        jobs.signal(id, "paid", new Payment("amex"));
        assertThat(resultOf(id)).isEqualTo("paid amex");
    }

    @OnEachDatabase
    void aWorkflowThatIsBeingUndoneRefusesSignalsAndThoseThatItNeverTookAreShown() {
        define((number, flow) -> {
            flow.onFailure("release", gate::pass);
            return flow.awaitSignal("paid", String.class, HOUR)
                    .orElseThrow(() -> new NonRetryableException("Not paid"));
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "paid");
        jobs.pause(queue);
        skip(HOUR.plus(SECOND));
        assertThat(jobs.signal(id, "paid", "just too late")).isTrue();
        jobs.resume(queue);
        untilArrivals(1);

        assertThat(jobs.signal(id, "paid", "money")).isFalse();

        gate.open();
        assertThat(until(id, JobStatus.FAILED).untakenSignals())
                .extracting(UntakenSignal::payload)
                .containsExactly("\"just too late\"");
        assertThat(state().count("rowcall.signals.untaken")).isOne();
    }

    @OnEachDatabase
    void oneThatIsSentInTimeIsTakenThoughItIsCommittedAfterTheDeadline() {
        assumeLockedRowsCanBeSkipped();
        define((number, flow) -> flow.awaitSignal("paid", String.class, HOUR).orElse("unpaid"));
        for (Isolation isolation : product == Product.H2
                ? List.of(Isolation.READ_COMMITTED)
                : List.of(Isolation.READ_COMMITTED, Isolation.REPEATABLE_READ)) {
            long id = jobs.enqueue(queue, 1);
            untilWaitingFor(id, "paid");
            TransactionTemplate transactions = app.transactions();
            transactions.setIsolationLevel(isolation.value());

            transactions.executeWithoutResult(open -> {
                assertThat(jobs.signal(id, "paid", "money")).isTrue();
                skip(HOUR);
                advance(SECOND.multipliedBy(2));
            });

            assertThat(resultOf(id)).as(isolation.name()).isEqualTo("money");
        }
    }

    @OnEachDatabase
    void anotherProgramSendsOneFromSql() {
        define((number, flow) -> flow.awaitSignal("paid", String.class, DAY).orElseThrow());
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "paid");

        if (product == Product.POSTGRESQL) {
            String call = "select rowcall_signal(?, 'paid', ?)";
            assertThatThrownBy(() -> app.jdbc().queryForObject(call, Boolean.class, id, "null"))
                    .hasMessageContaining("the payload is null");
            assertThat(app.jdbc().queryForObject(call, Boolean.class, id, "\"money\""))
                    .isTrue();
        } else {
            app.jdbc().update("insert into rowcall_signal (job_id, name, payload) values (?, 'paid', '\"money\"')", id);
        }

        assertThat(resultOf(id)).isEqualTo("money");
    }
}
