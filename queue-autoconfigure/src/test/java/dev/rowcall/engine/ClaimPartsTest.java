package dev.rowcall.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimedRow;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.LaneOrder;
import dev.rowcall.engine.port.Position;
import dev.rowcall.task.SteppedScheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What decides where, when and how much a queue claims. */
class ClaimPartsTest {

    private final SteppedScheduler time = new SteppedScheduler();

    @Test
    void theHighestLaneComesFirstFromItsLowestPosition() {
        Cursors cursors = new Cursors(LaneOrder.HIGHEST_FIRST, time.ticker());
        Stream.of(at(1, 7), at(5, 9), at(1, 3), at(1, 8)).forEach(cursors::rewind);

        assertThat(cursors.take(1)).containsExactly(at(5, 9), at(1, 3));
        assertThat(cursors.take(1)).isEmpty();
    }

    @Test
    void lanesThatTakeTurnsEachComeFirstOnce() {
        Cursors cursors = new Cursors(LaneOrder.IN_TURN, time.ticker());
        Stream.of(at(1, 0), at(2, 0), at(3, 0)).forEach(cursors::rewind);
        List<Long> firsts = new ArrayList<>();

        for (int claim = 0; claim < 4; claim++) {
            List<Cursor> taken = cursors.take(1);
            firsts.add(taken.get(0).lane().number());
            cursors.afterClaim(taken, Claim.nothing(taken));
            taken.forEach(cursors::rewind);
        }

        assertThat(firsts).containsExactly(3L, 2L, 1L, 3L);
    }

    @Test
    void aRestingLaneIsLeftAloneUntilItsRestIsOver() {
        Cursors cursors = new Cursors(LaneOrder.IN_TURN, time.ticker());
        Stream.of(at(1, 0), at(2, 0)).forEach(cursors::rewind);
        cursors.rest(Lane.of(2), Duration.ofSeconds(30));

        time.advance(Duration.ofSeconds(29));
        assertThat(cursors.take(1)).containsExactly(at(1, 0));
        assertThat(cursors.shortestRest()).contains(Duration.ofSeconds(1));
        time.advance(Duration.ofSeconds(1));

        assertThat(cursors.take(1)).containsExactly(at(2, 0));
    }

    @Test
    void aClaimBeginsAfterThePartitionThatWasServedLastAndLeavesOutThoseAtALimit() {
        Cursors cursors = new Cursors(LaneOrder.HIGHEST_FIRST, time.ticker());
        List<Cursor> all = List.of(at(0, 0), in("a"), in("b"), in("c"));
        all.forEach(cursors::rewind);

        List<Cursor> asked = cursors.take(3);
        ClaimedRow ofA = new ClaimedRow(1, in("a").lane(), Instant.EPOCH, Instant.EPOCH, 1, 0, 0, null);
        cursors.afterClaim(
                asked,
                new Claim(
                        Instant.EPOCH,
                        List.of(ofA),
                        asked,
                        Duration.ZERO,
                        Map.of("b", Duration.ofSeconds(1)),
                        List.of()));
        asked.forEach(cursors::rewind);

        assertThat(asked).isEqualTo(all.subList(0, 3));
        assertThat(cursors.take(9)).containsExactly(in("c"), at(0, 0), in("a"));
        cursors.free("b");
        assertThat(cursors.take(9)).containsExactly(in("b"));
    }

    @Test
    void aPauseEndsInTimeOrAtAnOutcome() {
        ClaimPause pause = new ClaimPause(time.ticker());
        pause.afterClaim(Duration.ofSeconds(5));

        time.advance(Duration.ofSeconds(2));
        assertThat(pause.leftBeforeClaim()).hasSeconds(3);
        pause.end();

        assertThat(pause.leftBeforeClaim()).isZero();
    }

    @Test
    void aLeaseIsNotTrustedPastItsTermUntilItIsRenewed() {
        MemoryStore store = new MemoryStore();
        LeaseRenewalTask renewal = new LeaseRenewalTask(store, Duration.ofMinutes(1), time.ticker(), () -> {});
        Lease lease = renewal.granted(1, 1, time.ticker().nanos());
        store.leases.add(1L);
        renewal.keep(lease);

        time.freeze(Duration.ofMinutes(1));
        assertThat(lease.isLive()).isFalse();
        store.down = true;
        assertThatThrownBy(renewal::runOnce).hasMessageContaining("down");
        assertThat(renewal.canRenew()).isFalse();
        store.down = false;
        renewal.runOnce();

        assertThat(lease.isLive()).isTrue();
        assertThat(renewal.canRenew()).isTrue();
    }

    private static Cursor at(long lane, long id) {
        return new Cursor(Lane.of(lane), new Position(Instant.EPOCH, id));
    }

    private static Cursor in(String partition) {
        return new Cursor(new Lane(partition, 0), Position.START);
    }
}
