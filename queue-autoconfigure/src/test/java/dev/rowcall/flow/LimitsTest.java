package dev.rowcall.flow;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static dev.rowcall.testsupport.Eventually.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.autoconfigure.Stores;
import dev.rowcall.engine.LeaseStore;
import dev.rowcall.harness.Rows;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.Newsletters;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LimitsTest extends FlowTest {

    @Test
    void threeNodesTogetherKeepToTheRateAndIdleTimeSavesUpOnlyTheBurst() {
        listenEverywhere(ListenerOptions.defaults().withRateLimit("100/s"), (number, job) -> {});
        app.awaitJob(jobs.enqueue(queue, 0), JobStatus.DONE);
        throughout(
                Duration.ofMillis(500), () -> assertThat(count(JobStatus.DONE)).isOne());

        List<Long> ids = jobs.enqueueAll(queue, numbers(200));

        awaitCount(JobStatus.DONE, 201);
        List<Instant> claims = ids.stream()
                .map(id -> app.job(id).claimedAt().orElseThrow())
                .sorted()
                .toList();
        // The burst is 11. The claim time is that of the transaction's start, which may be a moment early.
        for (int window : List.of(40, 100, 199)) {
            for (int first = 0; first + window < claims.size(); first++) {
                assertThat(Duration.between(claims.get(first), claims.get(first + window)))
                        .isGreaterThan(Duration.ofMillis((window - 11) * 10L - 200));
            }
        }
    }

    @Test
    void aRateLimitAppliesToRecipientsToo() {
        Queue<String> sent = new ConcurrentLinkedQueue<>();
        nodes.forEach(node -> node.listeners()
                .register(
                        Newsletters.QUEUE,
                        NewsletterDelivery.class,
                        ListenerOptions.defaults().withRateLimit("1/h"),
                        (mail, job) -> sent.add(mail.email())));

        Rows.RECIPIENTS.add(app, 5);

        eventually(() -> assertThat(sent).hasSize(1));
        throughout(Duration.ofMillis(500), () -> assertThat(sent).hasSize(1));
    }

    @Test
    void neverMoreThanTheGlobalConcurrencyRun() {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        listenEverywhere(ListenerOptions.defaults().withGlobalConcurrency(4), (number, job) -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            gate.pass();
            Thread.sleep(2);
            running.decrementAndGet();
        });

        jobs.enqueueAll(queue, numbers(150));
        gate.awaitArrivals(4);
        throughout(Duration.ofMillis(400), () -> assertThat(gate.arrived()).isEqualTo(4));
        gate.open();

        awaitCount(JobStatus.DONE, 150);
        assertThat(most).hasValue(4);
    }

    @Test
    void aDeadNodesSlotsComeBackWithItsRows() {
        jobs.enqueueAll(queue, numbers(3));
        app.jdbc()
                .update(
                        "insert into rowcall_lease values (7, ?, 'dead', ?)",
                        queue,
                        database.time(Instant.now().plusSeconds(3_600)));
        app.jdbc()
                .update(
                        "update rowcall_job set status = 'PROCESSING', lease_id = 7, attempts = 1 where queue = ? and payload <> '2'",
                        queue);
        listenEverywhere(ListenerOptions.defaults().withGlobalConcurrency(2), (number, job) -> ran.add(number));
        throughout(Duration.ofMillis(400), () -> assertThat(ran).isEmpty());

        app.jdbc()
                .update(
                        "update rowcall_lease set expires_at = ? where id = 7",
                        database.time(Instant.now().minusSeconds(3_600)));
        LeaseStore leases = new Stores(app).leases();
        leases.recoverExpired();
        leases.disconnect();

        eventually(() -> assertThat(ran).containsExactlyInAnyOrder(0, 1, 2));
    }

    @Test
    void aPauseHoldsOnEveryNodeAndTakesBackWhatWasClaimedAhead() {
        listenEverywhere(ListenerOptions.defaults().withConcurrency(1), (number, job) -> {
            ran.add(number);
            if (number >= 300) {
                gate.pass();
            }
        });
        jobs.enqueueAll(queue, numbers(400));
        eventually(() -> assertThat(gate.arrived()).isPositive());

        assertThat(jobs.pause(queue)).isTrue();
        assertThat(jobs.pause(queue)).isFalse();
        // A claim that began before the pause shows only when it commits, and its jobs may start for half a second.
        upTo(Duration.ofSeconds(30))
                .during(Duration.ofMillis(500))
                .until(() -> count(JobStatus.PROCESSING) == gate.arrived());
        gate.open();
        awaitCount(JobStatus.PROCESSING, 0);
        int before = ran.size();
        jobs.enqueue(queue, 400);

        throughout(Duration.ofMillis(600), () -> assertThat(ran).hasSize(before).hasSizeLessThan(310));
        assertThat(nodes.get(1).jobs().isPaused(queue)).isTrue();
        assertThat(nodes.get(1).jobs().resume(queue)).isTrue();
        awaitCount(JobStatus.DONE, 401);
        assertThat(jobs.resume(queue)).isFalse();
    }
}
