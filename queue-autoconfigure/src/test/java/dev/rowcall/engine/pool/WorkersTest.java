package dev.rowcall.engine.pool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.task.SteppedScheduler;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkersTest {

    private final SteppedScheduler time = new SteppedScheduler();
    private final Queue<Runnable> threads = new ArrayDeque<>();
    private final List<String> ran = new ArrayList<>();
    private final List<String> told = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"1000, 0", "50, 20", "10, 100", "0, 2000"})
    void aClaimReachesAheadByWhatTheWorkersGetThroughInAMoment(int handlerMillis, int ahead) {
        ClaimSizer sizer = new ClaimSizer(10, 2_000);
        assertThat(sizer.ahead()).as("before the first run").isZero();

        sizer.record(Duration.ofMillis(handlerMillis).toNanos());
        assertThat(sizer.ahead()).isEqualTo(ahead);

        sizer.forget();
        assertThat(sizer.ahead()).isZero();
    }

    @Test
    void aDatabaseWithOneJobDoesNotWaitBehindAnothersBacklog() {
        Workers<String> workers = workers(1, false);
        Share<String> big = join(workers, "big", "server");
        Share<String> small = join(workers, "small", "server");

        big.add(Collections.nCopies(100, "big"));
        small.add(List.of("small"));
        small.start(1);
        threads.remove().run();

        assertThat(ran).hasSize(101);
        assertThat(ran.indexOf("small")).isLessThan(2);
    }

    @Test
    void theNextClaimGoesToTheDatabaseThatHasGoneLongestWithoutRows() {
        Workers<String> workers = workers(1, false);
        List<Share<String>> shares = Stream.of("a", "b", "c")
                .map(name -> join(workers, name, "server"))
                .toList();
        assertThat(shares.get(0).awaitTurn()).isOne();
        claimOne(shares.get(0));
        assertThat(shares).allMatch(share -> share.awaitTurn() == 0);

        for (int next : new int[] {1, 2, 0, 1}) {
            threads.remove().run();
            assertThat(shares.get(next).awaitTurn()).isOne();
            claimOne(shares.get(next));
            assertThat(shares.get(next).awaitTurn()).isZero();
        }

        assertThat(told).containsExactly("b", "c", "a", "b");
    }

    @Test
    void aClaimThatHangsKeepsItsRoomOnlyForAMoment() {
        Workers<String> workers = workers(1, false);
        Share<String> hanging = join(workers, "hanging", "one");
        Share<String> other = join(workers, "other", "two");
        assertThat(hanging.awaitTurn()).isOne();
        assertThat(other.awaitTurn()).isZero();

        time.freeze(Duration.ofMillis(100));
        workers.reviewTurns();

        assertThat(told).containsExactly("other");
        assertThat(other.awaitTurn()).isOne();
    }

    @Test
    void theDatabasesOfOneServerLeaveTheLastWorkerToTheOthers() {
        Workers<String> workers = workers(4, true);
        Share<String> first = join(workers, "first", "one");
        assertThat(first.awaitTurn()).isEqualTo(3);
        first.add(List.of("1", "2", "3"));
        first.endTurn();

        assertThat(join(workers, "second", "one").awaitTurn()).isZero();
        assertThat(join(workers, "third", "two").awaitTurn()).isOne();
    }

    private static void claimOne(Share<String> share) {
        share.add(List.of("job"));
        share.start(1);
        share.endTurn();
    }

    private Share<String> join(Workers<String> workers, String name, String server) {
        return workers.join(server, ran::add, () -> told.add(name));
    }

    private Workers<String> workers(int concurrency, boolean severalServers) {
        Company company = new Company() {
            @Override
            public boolean hasSeveralDatabases() {
                return true;
            }

            @Override
            public boolean hasSeveralServers() {
                return severalServers;
            }

            @Override
            public void reviewTurnsWithin(Duration delay) {}
        };
        return new Workers<>(concurrency, 1_000, 1, threads::add, company, time.ticker());
    }
}
