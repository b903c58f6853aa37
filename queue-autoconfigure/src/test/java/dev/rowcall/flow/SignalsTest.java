package dev.rowcall.flow;

import static dev.rowcall.testsupport.Background.elsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.Product;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.support.TransactionTemplate;

class SignalsTest extends WorkflowTest {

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

    @Test
    void oneThatCannotBeReadFailsTheJobAndARetryWaitsForTheNext() {
        define((number, flow) -> {
            undoable(flow, "a");
            return "paid " + flow.awaitSignal("paid", Integer.class, DAY).orElseThrow();
        });
        long id = jobs.enqueue(queue, 1);
        jobs.signal(id, "paid", "oops");
        assertThat(errorOf(id)).contains("cannot be read as java.lang.Integer");

        jobs.retry(id);
        jobs.signal(id, "paid", 5);

        assertThat(resultOf(id)).isEqualTo("paid 5");
        assertThat(done).containsExactly("a");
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
            app.jdbc().update("insert into rowcall_successor (queue, job_id) values ('', ?)", id);
        }

        assertThat(resultOf(id)).isEqualTo("money");
    }
}
