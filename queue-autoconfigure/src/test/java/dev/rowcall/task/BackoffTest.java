package dev.rowcall.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackoffTest {

    @ParameterizedTest
    @CsvSource({"1, 2", "2, 4", "5, 32", "12, 3600", "100000, 3600"})
    void aRetryWaitsLongerEachTimeUpToTheCapLessAQuarterAtMost(int attempt, int seconds) {
        Backoff backoff = new Backoff(Duration.ofSeconds(2), 2, Duration.ofHours(1));

        assertThat(Stream.generate(() -> backoff.after(attempt).toMillis())
                        .limit(200)
                        .distinct())
                .hasSizeGreaterThan(1)
                .allSatisfy(millis -> assertThat(millis).isBetween(seconds * 750L, seconds * 1_000L));
    }

    @Test
    void aFailingTaskIsTriedEverMoreRarelyUpToOnceASecondHoweverOftenItIsWoken() {
        SteppedScheduler time = new SteppedScheduler();
        List<Long> tries = new ArrayList<>();
        Task task = new Task("failing", () -> {
            tries.add(time.elapsed().toMillis());
            throw new IllegalStateException("the disk is full");
        });
        time.start(task);

        for (int step = 0; step < 400; step++) {
            task.wake();
            time.advance(Duration.ofMillis(10));
        }

        assertThat(tries).containsExactly(0L, 50L, 150L, 350L, 750L, 1_550L, 2_550L, 3_550L);
    }

    @Test
    void aTaskThatNoThreadTakesUpIsLate() {
        SteppedScheduler time = new SteppedScheduler();
        time.start(new Task("starved", () -> Task.UNTIL_WOKEN));

        time.freeze(Duration.ofSeconds(15));
        assertThat(time.problems()).isEmpty();
        time.freeze(Duration.ofSeconds(1));

        assertThat(time.problems())
                .extracting(Problem::description)
                .containsExactly("starved is 16 s late, because no thread has taken it up");
    }
}
