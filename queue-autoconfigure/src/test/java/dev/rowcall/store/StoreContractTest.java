package dev.rowcall.store;

import static dev.rowcall.testsupport.Background.elsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.ClaimedRow;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.LeaseStore;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.engine.port.Settlement;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Rows;
import dev.rowcall.job.Jobs;
import dev.rowcall.store.queue.RecoveryRepository;
import dev.rowcall.testsupport.Eventually;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What the engine relies on from a store, on both tables of every database. */
@ParameterizedClass
@MethodSource("dev.rowcall.harness.Product#withEachTable")
class StoreContractTest extends Conformance {

    private final LeaseStore leases = stores.leases();
    private final Rows rows;
    private final QueueStore store;

    /** The ids of the rows that the test has added. */
    private List<Long> ids;

    StoreContractTest(Product product, Rows rows) {
        this.rows = rows;
        this.store = stores.of(rows);
    }

    @AfterEach
    void disconnect() {
        leases.disconnect();
    }

    @Test
    void aClaimTakesRowsInOrderAndSaysWhereToGoOn() {
        add(5);

        Claim first = claim(1, 3);
        Claim second = store.claim(new ClaimRequest(rows.queue(), 2, 3, first.remaining()));

        assertThat(first.rows())
                .extracting(ClaimedRow::id, ClaimedRow::attempt)
                .containsExactly(tuple(ids.get(0), 1), tuple(ids.get(1), 1), tuple(ids.get(2), 1));
        assertThat(second.rows()).extracting(ClaimedRow::id).isEqualTo(ids.subList(3, 5));
        assertThat(second.remaining()).isEmpty();
        assertThat(store.poll(List.of(rows.queue()))).isEmpty();
    }

    @Test
    void aClaimDoesNotLookBehindItsCursorButAPollDoes() {
        add(2);
        Claim first = claim(1, 1);
        settle(1, Outcome.RELEASED, ids.get(0));

        assertThat(store.claim(new ClaimRequest(rows.queue(), 2, 5, first.remaining()))
                        .rows())
                .extracting(ClaimedRow::id)
                .containsExactly(ids.get(1));
        assertThat(claim(3, 5).rows())
                .extracting(ClaimedRow::id, ClaimedRow::attempt)
                .containsExactly(tuple(ids.get(0), 1));
    }

    @Test
    void noWriteOfAFormerOwnerChangesAnything() {
        add(1);
        claim(1, 1);
        expireAndRecover();
        claim(2, 1);

        for (Outcome late : List.of(
                Outcome.DONE,
                Outcome.RELEASED,
                new Outcome.Released(Duration.ofHours(1)),
                new Outcome.Retry(Duration.ZERO, "late"),
                new Outcome.Failed("late"))) {
            assertThat(settle(1, late, ids.get(0))).as(late.toString()).isFalse();
        }
        assertThat(store.markStarted(1, ids.get(0))).isFalse();
        assertThat(complete(1, ids.get(0))).isFalse();
        assertThat(leases.renew(List.of(1L, 2L))).containsExactly(2L);
        assertThat(rows.inStatus(database, "PROCESSING")).isOne();
        assertThat(complete(2, ids.get(0))).isTrue();
    }

    @Test
    void rowsWhoseLeaseIsGoneAreRecoveredAsOrphans() {
        add(2);
        claim(1, 1);
        claim(2, 1);
        leases.delete(List.of(1L));

        assertThat(leases.recoverOrphans())
                .extracting(LeaseStore.Recovered::count)
                .containsExactly(1);
        assertThat(claim(3, 5).rows())
                .extracting(ClaimedRow::id, ClaimedRow::attempt, ClaimedRow::recoveries)
                .containsExactly(tuple(ids.get(0), 1, 1));
    }

    @Test
    void aRecoveryLocksNoRowOfALiveLease() {
        add(500);
        claim(1, 1);
        claim(2, 1);

        stores.database().inEngineTransaction(tx -> {
            RecoveryRepository recovery =
                    new RecoveryRepository(tx, app.bean(Jobs.class).tables().of(rows.queue()));
            assumeTrue(tx.passesOverLockedRows());
            assertThat(recovery.stale()).isEmpty();
            assertThat(recovery.lockIfAbandoned(recovery.under(List.of(1L)), List.of(1L)))
                    .hasSize(1);
            return assertThat(elsewhere(() -> settle(2, Outcome.DONE, ids.get(1))))
                    .succeedsWithin(Eventually.PATIENCE)
                    .isEqualTo(true);
        });
    }

    @Test
    void whenRecoveryRacesWithCompletionExactlyOneWins() throws Exception {
        int races = 40;
        add(races);

        Random jitter = new Random(5);
        int completed = 0;

        for (long id : ids) {
            assertThat(claim(id, 1).rows()).extracting(ClaimedRow::id).containsExactly(id);
            expire();
            Future<List<LeaseStore.Recovered>> recovery = elsewhere(leases::recoverExpired);
            LockSupport.parkNanos(jitter.nextInt(3_000_000));
            boolean won = id % 2 == 0 ? settle(id, Outcome.DONE, id) : complete(id, id);

            assertThat(recovery.get()).hasSize(won ? 0 : 1);
            if (won) {
                completed++;
            } else {
                assertThat(claim(-id, 1).rows()).extracting(ClaimedRow::id).containsExactly(id);
                assertThat(settle(-id, Outcome.DONE, id)).isTrue();
                leases.delete(List.of(-id));
            }
        }

        assertThat(rows.done(database)).isEqualTo(races);
        assertThat(rows.total(database, "sum(recoveries)")).isEqualTo(races - completed);
    }

    private void add(int count) {
        rows.add(app, count);
        String id = rows == Rows.JOBS ? "id" : "newsletter_recipient_id";
        ids = app.jdbc().queryForList("select %s from %s order by 1".formatted(id, rows.table()), Long.class);
    }

    private Claim claim(long lease, int limit) {
        List<Cursor> cursors = store.poll(List.of(rows.queue())).stream()
                .map(hint -> hint.cursor())
                .toList();
        return store.claim(new ClaimRequest(rows.queue(), lease, limit, cursors));
    }

    private boolean settle(long lease, Outcome outcome, long id) {
        return store.settle(List.of(new Settlement("work", lease, outcome, List.of(id))))[0] == 1;
    }

    private boolean complete(long lease, long id) {
        return app.transactions()
                .execute(transaction ->
                        store.completeInTransaction(new Settlement("work", lease, Outcome.DONE, List.of(id)), false));
    }

    private void expire() {
        app.jdbc().update("update rowcall_lease set expires_at = ?", OffsetDateTime.parse("2000-01-01T00:00Z"));
    }

    private void expireAndRecover() {
        assertThat(leases.anyExpired()).isFalse();
        expire();
        assertThat(leases.recoverExpired()).hasSize(1);
    }
}
