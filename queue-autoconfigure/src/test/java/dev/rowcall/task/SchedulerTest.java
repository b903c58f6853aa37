package dev.rowcall.task;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.Gate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class SchedulerTest {
    private final Scheduler scheduler = new ThreadScheduler();
    private final List<Task> started = new ArrayList<>();

    @AfterEach
    void stopTasks() {
        started.forEach(task -> task.stop(Duration.ZERO));
    }

    @Test
    void aTaskGoesOnEvenIfItsFailureCannotBeLogged() {
        AtomicInteger rounds = new AtomicInteger();
        start(new Task("unlucky", () -> {
            if (rounds.incrementAndGet() < 4) {
                throw new OutOfMemoryError() {
                    @Override
                    public String toString() {
                        throw new OutOfMemoryError();
                    }
                };
            }
            return Task.UNTIL_WOKEN;
        }));

        eventually(() -> assertThat(rounds).hasValue(4));
    }

    @Test
    void aThreadThatFailsAfterItsReplacementDidTheRoundLeavesNoProblemBehind() {
        SteppedScheduler stepped = new SteppedScheduler();
        stepped.start(new Task("rare", () -> Task.UNTIL_WOKEN));

        stepped.offerAllTo(rounds -> {
            stepped.advance(Duration.ofSeconds(2));
            throw new OutOfMemoryError();
        });
        stepped.advance(Duration.ofSeconds(2));

        assertThat(stepped.problems()).isEmpty();
    }

    @Test
    void aFailingTaskIsNamedWithItsCauseAndHoldsUpNoOther() {
        AtomicBoolean broken = new AtomicBoolean(true);
        AtomicInteger failures = new AtomicInteger();
        AtomicInteger rounds = new AtomicInteger();
        Task.Work fragile = () -> {
            failures.incrementAndGet();
            Assert.state(!broken.get(), "the disk is full");
            return Task.UNTIL_WOKEN;
        };
        start(new Task("fragile", fragile));
        start(new Task("optional", fragile).optional());
        start(new Task("blocked", () -> {
            new Gate().pass();
            return Task.UNTIL_WOKEN;
        }));
        start(new Task("steady", () -> rounds.incrementAndGet() < 50 ? Duration.ofMillis(1) : Task.UNTIL_WOKEN));

        eventually(() -> assertThat(scheduler.problems())
                .containsExactly(new Problem(
                        "fragile", "fragile is failing: java.lang.IllegalStateException: the disk is full")));
        eventually(() -> assertThat(rounds).hasValue(50));
        assertThat(failures).as("tries, with backoff").hasValueLessThan(100);
        broken.set(false);
        eventually(() -> assertThat(scheduler.problems()).isEmpty());
    }

    @Test
    void aRoundThatTakesTooLongIsAProblemAndAStopInterruptsIt() {
        Task hanging = start(new Task("hanging", () -> {
                    new Gate().pass();
                    return Duration.ZERO;
                })
                .withRoundsOfUpTo(Duration.ofMillis(50)));

        eventually(
                () -> assertThat(scheduler.problems()).extracting(Problem::task).containsExactly("hanging"));
        hanging.stop(Duration.ZERO);

        assertThat(scheduler.problems()).isEmpty();
        assertThat(hanging.runWithin(Duration.ZERO)).isFalse();
    }

    @Test
    void noWakeIsLostAndNoRoundsOverlap() {
        AtomicInteger asked = new AtomicInteger();
        AtomicInteger seen = new AtomicInteger();
        AtomicInteger inside = new AtomicInteger();
        AtomicBoolean overlapped = new AtomicBoolean();
        Task task = start(new Task("busy", () -> {
            overlapped.compareAndSet(false, inside.incrementAndGet() > 1);
            seen.set(asked.get());
            inside.decrementAndGet();
            return Task.UNTIL_WOKEN;
        }));

        IntStream.range(0, 200_000).parallel().forEach(number -> {
            asked.incrementAndGet();
            task.runWithin(Duration.ofNanos(number % 3 * 1_000L));
        });

        eventually(() -> assertThat(seen).hasValue(200_000));
        assertThat(overlapped).isFalse();
    }

    private Task start(Task task) {
        started.add(task);
        scheduler.start(task);
        return task;
    }
}
