package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.Rows;
import dev.rowcall.harness.SteppedTest;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.Newsletters;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

class LimitsTest extends SteppedTest {

    @OnEachDatabase
    void allNodesTogetherKeepToTheRateAndIdleTimeSavesUpOnlyTheBurst() {
        listenEverywhere(DEFAULTS.withRateLimit("20/s"), (number, job) -> ran.add(number));
        until(jobs.enqueue(queue, 0), JobStatus.DONE);
        skip(HOUR);
        ran.clear();

        jobs.enqueueAll(queue, numbers(100));

        advance(Duration.ZERO);
        assertThat(ran).as("a tenth of a second's worth, and one").hasSize(3);
        advance(SECOND.multipliedBy(2));
        assertThat(ran).hasSize(43);
    }

    @Test
    void aRateLimitAppliesToRecipientsToo() {
        Queue<String> sent = new ConcurrentLinkedQueue<>();
        nodes.forEach(node -> node.listeners()
                .register(
                        Newsletters.QUEUE,
                        NewsletterDelivery.class,
                        DEFAULTS.withRateLimit("1/h"),
                        (mail, job) -> sent.add(mail.email())));

        Rows.RECIPIENTS.add(app, 5);

        until(() -> assertThat(sent).hasSize(1));
        advance(A_WHILE);
        assertThat(sent).hasSize(1);
    }

    @OnEachDatabase
    void noMoreThanTheGlobalConcurrencyRun() {
        listenEverywhere(DEFAULTS.withGlobalConcurrency(4), (number, job) -> gate.pass());
        jobs.enqueueAll(queue, numbers(12));

        advance(SECOND.multipliedBy(2));

        assertThat(gate.arrived()).isEqualTo(4);
        gate.open();
        untilCount(JobStatus.DONE, 12);
    }

    @OnEachDatabase
    void aDeadNodesSlotsComeBackWithItsRows() {
        jobs.enqueueAll(queue, numbers(3));
        app.jdbc()
                .update(
                        "insert into rowcall_lease values (7, ?, 'dead', ?)",
                        queue,
                        database.time(now().plusSeconds(3_600)));
        app.jdbc()
                .update(
                        "update rowcall_job set status = 'PROCESSING', lease_id = 7, attempts = 1 where queue = ? and payload <> '2'",
                        queue);
        listenEverywhere(DEFAULTS.withGlobalConcurrency(2), (number, job) -> ran.add(number));
        advance(A_WHILE);
        assertThat(ran).isEmpty();

        skip(HOUR);

        until(() -> assertThat(ran).containsExactlyInAnyOrder(0, 1, 2));
    }

    @OnEachDatabase
    void aPauseHoldsOnEveryNodeAndTakesBackWhatWasClaimedAhead() {
        listenEverywhere(DEFAULTS.withConcurrency(1), (number, job) -> {
            ran.add(number);
            if (number >= 300) {
                gate.pass();
            }
        });
        jobs.enqueueAll(queue, numbers(400));
        until(() -> assertThat(gate.arrived()).isPositive());

        assertThat(jobs.pause(queue)).isTrue();
        assertThat(jobs.pause(queue)).isFalse();
        advance(Duration.ofMillis(500));
        assertThat(count(JobStatus.PROCESSING)).isEqualTo(gate.arrived());
        gate.open();
        untilCount(JobStatus.PROCESSING, 0);
        int before = ran.size();
        jobs.enqueue(queue, 400);

        advance(A_WHILE);
        assertThat(ran).hasSize(before).hasSizeLessThan(310);
        assertThat(worker().jobs().isPaused(queue)).isTrue();
        assertThat(worker().jobs().resume(queue)).isTrue();
        untilCount(JobStatus.DONE, 401);
        assertThat(jobs.resume(queue)).isFalse();
    }
}
