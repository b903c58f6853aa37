package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.ChildJob;
import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.Signal;
import dev.rowcall.UntakenSignal;
import dev.rowcall.Workflow;
import dev.rowcall.harness.OnEachDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class WorkflowRacesTest extends WorkflowTest {
    private final String quotes = queue + "-quotes";

    record Payment(int cents) {}

    private String answer(Workflow flow) {
        return flow.awaitAnySignal("answer", DAY, "paid", "cancelled")
                .map(first -> first.name() + " " + first.payload(Payment.class).cents())
                .orElse("none");
    }

    private ChildJob quote(Workflow flow, int seconds) {
        return flow.enqueue("quote-" + seconds, quotes, seconds, PLAIN.withDelay(Duration.ofSeconds(seconds)));
    }

    private void listenToQuotes() {
        worker().listeners().registerWithResult(quotes, Integer.class, DEFAULTS, (number, job) -> number);
    }

    @OnEachDatabase
    void theFirstSignalWinsAndTheOthersStayForLaterWaits() {
        define((number, flow) -> answer(flow) + ", " + answer(flow) + ", " + answer(flow));
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "answer");
        jobs.signal(id, "answer", new Payment(0));
        advance(SECOND);
        assertThat(app.job(id).awaited())
                .as("with a signal that is not in the race")
                .containsExactly("paid", "cancelled");

        app.transactions().executeWithoutResult(transaction -> {
            jobs.signal(id, "cancelled", new Payment(1));
            jobs.signal(id, "paid", new Payment(2));
        });
        until(() -> assertThat(app.job(id).steps()).hasSize(3));
        untilWaitingFor(id, "answer");
        skip(DAY);

        assertThat(resultOf(id)).isEqualTo("cancelled 1, paid 2, none");
        assertThat(app.job(id).steps())
                .extracting(step -> step.winner().orElse(""))
                .containsExactly("cancelled", "paid", "");
    }

    @OnEachDatabase
    void aWinnerThatCannotBeReadIsKeptAsideAndTheRaceGoesOn() {
        define((number, flow) -> answer(flow));
        long id = jobs.enqueue(queue, 1);
        jobs.signal(id, "paid", "by card");
        until(() -> assertThat(app.job(id).untakenSignals())
                .anyMatch(signal -> signal.error().isPresent()));
        untilWaitingFor(id, "answer");

        jobs.signal(id, "paid", new Payment(900));

        assertThat(resultOf(id)).isEqualTo("paid 900");
        assertThat(app.job(id).untakenSignals())
                .extracting(UntakenSignal::payload)
                .containsExactly("\"by card\"");
    }

    @OnEachDatabase
    void theChildThatEndsFirstWinsOnEveryReplayAndALoserCanBeCancelled() {
        listenToQuotes();
        define((number, flow) -> {
            List<ChildJob> open =
                    new ArrayList<>(List.of(quote(flow, 3_600), quote(flow, 2), quote(flow, 1), quote(flow, 5)));
            flow.sleep("until two have ended", Duration.ofSeconds(3));
            List<Integer> order = new ArrayList<>();
            while (open.size() > 1) {
                ChildJob first = flow.awaitAnyChild("quote", open);
                open.remove(first);
                order.add(first.await(Integer.class));
            }
            open.get(0).cancel();
            return order.toString();
        });

        long id = jobs.enqueue(queue, 1);

        assertThat(resultOf(id)).isEqualTo("[1, 2, 5]");
        until(app.job(id).steps().get(0).childId().orElseThrow(), JobStatus.CANCELLED);
    }

    @OnEachDatabase
    void aChildThatIsLateStaysSoOnEveryReplayAndCanBeAwaitedAgain() {
        listenToQuotes();
        define((number, flow) -> {
            quote(flow, 3_600);
            ChildJob slow = quote(flow, 3);
            return slow.await(Integer.class, SECOND) + " " + slow.await(Integer.class, DAY);
        });

        assertThat(resultOf(jobs.enqueue(queue, 1))).isEqualTo("Optional.empty Optional[3]");
    }

    @Test
    void aCancelInARaceOfChildrenCancelsThemAndUndoesTheSteps() {
        define((number, flow) -> {
            undoable(flow, "reserve");
            return flow.awaitAnyChild("quote", List.of(quote(flow, 60), quote(flow, 70)))
                    .await(Integer.class);
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "quote");

        jobs.cancel(id);

        until(id, JobStatus.CANCELLED);
        assertThat(done).containsExactly("reserve", "undo-reserve");
        assertThat(database.texts("select status from rowcall_job")).containsOnly("CANCELLED");
    }

    @Test
    void aWaitEndsAtItsTimeAndASignalCountsIfItCameBeforeThat() {
        Instant noon = now().plus(HOUR);
        define((number, flow) -> {
            flow.sleepUntil("past", Instant.MIN);
            flow.sleepUntil("renewal", noon.plus(HOUR));
            return flow.awaitSignal("paid", String.class, noon) + " " + flow.awaitSignal("paid", String.class, noon);
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "renewal");
        assertThat(app.job(id).runAt()).isEqualTo(noon.plus(HOUR));

        jobs.signal(id, "paid", "early");
        skip(HOUR.plus(SECOND));
        jobs.signal(id, "paid", "late");
        skip(HOUR);

        assertThat(resultOf(id)).isEqualTo("Optional[early] Optional.empty");
    }

    @Test
    void aWinnerThatATransactionalStepCannotReadIsKeptAsideToo() {
        define((number, flow) -> {
            Signal first = flow.awaitAnySignal("answer", DAY, "paid").orElseThrow();
            return flow.transactionalStep("book", String.class, () -> {
                Assert.state(ran.add(1) && ran.size() < 5, "It goes round");
                return "paid " + first.payload(Payment.class).cents();
            });
        });
        long id = jobs.enqueue(queue, 1);
        jobs.signal(id, "paid", "by card");
        jobs.signal(id, "paid", new Payment(900));

        assertThat(resultOf(id)).isEqualTo("paid 900");
    }

    @Test
    void aRetryAfterACancelLeavesTheLosersCancelled() {
        define((number, flow) -> {
            quote(flow, 3_600).cancel();
            return flow.awaitSignal("go", String.class, DAY).orElseThrow();
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "go");
        JobInfo loser = app.job(app.job(id).steps().get(0).childId().orElseThrow());
        jobs.cancel(id);
        until(id, JobStatus.CANCELLED);
        advance(SECOND);

        jobs.retry(id);

        untilWaitingFor(id, "go");
        assertThat(app.job(loser.id()).finishedAt()).isEqualTo(loser.finishedAt());
    }

    @Test
    void aChildThatIsRetriedWithItsParentHasItsTimeoutAgain() {
        worker().listeners().register(quotes, Integer.class, DEFAULTS.withMaxAttempts(1), (number, job) -> {
            Assert.state(ran.add(number) && ran.size() > 1, "A planned failure");
            job.snooze(DAY);
        });
        define((number, flow) -> "ended " + quote(flow, 0).await(Duration.ofSeconds(5)));
        long id = jobs.enqueue(queue, 1);
        errorOf(id);
        advance(SECOND);

        jobs.retry(id);

        assertThat(resultOf(id)).isEqualTo("ended false");
    }

    @Test
    void theSqlFunctionWakesARaceAtOnce() {
        define((number, flow) -> answer(flow));
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "answer");
        advance(SECOND);

        app.jdbc().queryForList("select rowcall_signal(?, 'cancelled', '{}')", id);

        assertThat(app.job(id).status()).isEqualTo(JobStatus.READY);
    }
}
