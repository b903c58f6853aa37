package dev.rowcall.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.HintChannel;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Position;
import dev.rowcall.harness.Gate;
import dev.rowcall.task.Backoff;
import dev.rowcall.task.Problem;
import dev.rowcall.task.SteppedScheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The whole engine on a stepped clock, with no database. */
class EngineTest {

    private static final Duration LEASE = Duration.ofMinutes(1);
    private static final Duration TIMEOUT = Duration.ofMinutes(10);
    private static final Duration GRACE = Duration.ofSeconds(3);
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration MOMENT = Duration.ofMillis(100);

    private final SteppedScheduler time = new SteppedScheduler();
    private final MemoryStore store = new MemoryStore();
    private final Gate gate = new Gate();
    private final Engine engine = new Engine(
            new EngineSettings("node", true, LEASE, POLL, GRACE, Executors.defaultThreadFactory()),
            time,
            store,
            HintChannel.none("a test"));

    @AfterEach
    void stop() {
        store.down = false;
        gate.open();
        engine.stop();
    }

    @Test
    void aRowThatNoHintAnnouncedIsFoundAtTheNextPoll() {
        start(1, batch -> Outcome.DONE);
        store.add(1);

        time.advance(POLL.minusMillis(1));
        assertThat(store.claims).isEmpty();
        time.advance(Duration.ofMillis(1));

        awaitOutcomes(1);
        assertThat(store.outcomes).containsEntry(1L, Outcome.DONE);
    }

    @Test
    void aHintIsFollowedAtOnceAndLaterClaimsGoOnFromTheLastRow() {
        start(2, batch -> Outcome.DONE);
        store.add(3);

        engine.announce(Hint.due(MemoryStore.QUEUE, Lane.of(0), Position.START));
        time.runDue();

        assertThat(store.claims).isNotEmpty();
        awaitOutcomes(3);
        assertThat(store.claims.get(1).cursors())
                .containsExactly(new Cursor(Lane.of(0), new Position(Instant.EPOCH, 3)));
    }

    @Test
    void busyWorkersClaimNothingMore() {
        startBlocked(2, 10);

        time.advance(LEASE);

        assertThat(store.claims).extracting(ClaimRequest::limit).containsExactly(2);
    }

    @Test
    void aHandlerIsInterruptedAtItsTimeoutAndNotBefore() {
        startBlocked(1, 1);

        time.advance(TIMEOUT.minus(MOMENT));
        assertThat(store.outcomes).isEmpty();
        time.advance(MOMENT.multipliedBy(2));

        assertThat(store.outcomes.get(1L))
                .isInstanceOfSatisfying(
                        Outcome.Retry.class, retry -> assertThat(retry.error()).contains("timeout of 600000 ms"));
        time.runDue();
        assertThat(engine.running(MemoryStore.QUEUE)).isZero();
    }

    @Test
    void workersThatAllIgnoreTheirTimeoutAreAProblem() {
        store.add(1);
        start(1, batch -> {
            gate.passIgnoringInterrupts();
            return Outcome.DONE;
        });

        time.advance(TIMEOUT.plusSeconds(2));

        assertThat(engine.problems()).extracting(Problem::task).containsExactly("workers-work");
    }

    @Test
    void aLeaseIsRenewedFourTimesInItsTermAndDeletedWhenItIsEmpty() {
        startBlocked(1, 1);

        time.advance(LEASE);
        assertThat(store.renewals).isEqualTo(4);
        gate.open();
        awaitOutcomes(1);
        time.advance(Duration.ofSeconds(1));

        assertThat(store.leases).isEmpty();
    }

    @Test
    void aHandlerWhoseLeaseWasTakenOverIsInterruptedAndWritesNothing() {
        startBlocked(1, 1);
        store.leases.clear();

        time.advance(LEASE.dividedBy(4).plus(MOMENT));

        time.runDue();
        assertThat(engine.running(MemoryStore.QUEUE)).isZero();
        time.advance(MOMENT);
        assertThat(store.outcomes).isEmpty();
    }

    @Test
    void afterAFreezeOtherNodesGetHalfALeaseToRenewBeforeTheirRowsAreRecovered() {
        start(1, batch -> Outcome.DONE);
        time.freeze(LEASE);
        store.othersExpired = true;

        time.advance(LEASE.dividedBy(2).minus(MOMENT));
        assertThat(store.recoveries).isZero();
        time.advance(MOMENT);

        assertThat(store.recoveries).isOne();
    }

    @Test
    void anOutcomeOutlastsAnOutageWhichIsReportedWhileItLasts() {
        startBlocked(1, 1);
        store.down = true;
        gate.open();
        time.runDue();
        assertThat(engine.running(MemoryStore.QUEUE)).isZero();

        time.advance(Duration.ofSeconds(20));
        assertThat(engine.problems()).extracting(Problem::task).contains("settle-work", "renewal", "poll");
        store.down = false;
        time.advance(Duration.ofSeconds(2));

        assertThat(store.outcomes).containsEntry(1L, Outcome.DONE);
        assertThat(engine.problems()).isEmpty();
    }

    @Test
    void aLockedRowsOutcomeWaitsAlone() {
        startBlocked(3, 3);
        store.locked.add(2L);
        gate.open();

        awaitOutcomes(2);
        assertThat(store.outcomes).containsOnlyKeys(1L, 3L);
        store.locked.clear();

        awaitOutcomes(3);
    }

    @Test
    void aStopWaitsOutTheGraceAndThenReleasesWhatStillRuns() {
        startBlocked(1, 2);

        engine.stop();

        assertThat(time.elapsed()).isGreaterThanOrEqualTo(GRACE);
        assertThat(store.outcomes).containsExactly(Map.entry(1L, Outcome.INTERRUPTED));
        assertThat(store.leases).isEmpty();
    }

    @Test
    void aStopCommitsWhatHasFinishedAndTakesNoLongerThanThat() {
        startBlocked(1, 1);
        gate.open();
        time.runDue();
        assertThat(engine.running(MemoryStore.QUEUE)).isZero();

        engine.stop();

        assertThat(time.elapsed()).isLessThan(GRACE);
        assertThat(store.outcomes).containsEntry(1L, Outcome.DONE);
    }

    private void start(int concurrency, Handler handler) {
        Backoff backoff = new Backoff(Duration.ofHours(1), 2, Duration.ofHours(1));
        QueueSettings settings = new QueueSettings(concurrency, 100, 1, 3, 3, TIMEOUT, backoff, List.of());
        engine.register(new QueueDefinition(MemoryStore.QUEUE, settings, store, false, handler));
        engine.start();
        time.runDue();
    }

    private void startBlocked(int concurrency, int rows) {
        store.add(rows);
        start(concurrency, batch -> {
            gate.pass();
            return Outcome.DONE;
        });
        assertThat(gate.arrived()).isEqualTo(concurrency);
    }

    private void awaitOutcomes(int count) {
        assertThat(time.ticker().await(() -> store.outcomes.size() == count, TIMEOUT))
                .as("outcomes: " + store.outcomes)
                .isTrue();
    }
}
