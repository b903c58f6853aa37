package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.StepInfo;
import dev.rowcall.harness.OnEachDatabase;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

/** Workflows that loop, and their state. */
class RoundsTest extends WorkflowTest {
    record Progress(String stage, int round) {}

    private Optional<String> stage(long id) {
        return jobs.state(id, Progress.class).map(Progress::stage);
    }

    @OnEachDatabase
    void aLoopKeepsItsIdKeysSignalsAndStateAndNoRecords() {
        define((round, flow) -> {
            flow.onFailure("undo", () -> done.add("undo " + round));
            String paid = flow.awaitSignal("paid", String.class, DAY).orElseThrow();
            flow.step("renew", () -> done.add(paid + flow.idempotencyKey().replaceFirst("^[\\w-]+", "")));
            flow.publishState(new Progress("renewed", round));
            flow.continueWith(round + 1);
            return null;
        });
        JobOptions keyed = PLAIN.withUniqueKey("ann").withOrderKey("ann");
        long id = jobs.enqueue(queue, 1, keyed);
        assertThat(stage(id)).isEmpty();
        Stream.of("a", "b", "c").forEach(payment -> jobs.signal(id, "paid", payment));

        until(() -> assertThat(app.job(id).round()).isEqualTo(4));
        untilWaitingFor(id, "paid");

        assertThat(app.job(id).steps()).extracting(StepInfo::name).containsExactly("undo", "paid");
        assertThat(jobs.enqueue(queue, 0, keyed)).isEqualTo(id);
        assertThat(jobs.state(queue, "ann", Progress.class)).contains(new Progress("renewed", 3));
        jobs.cancel(id);
        until(id, JobStatus.CANCELLED);
        assertThat(done).containsExactly("a:renew", "b/2:renew", "c/3:renew", "undo 4");
        assertThat(stage(id)).contains("renewed");
    }

    @Test
    void aRoundEndsOnlyOnceItsChildrenHave() {
        worker().listeners().register(queue + "-mail", Integer.class, (number, job) -> ran.add(number));
        define((round, flow) -> {
            if (round == 1) {
                flow.enqueue("mail", queue + "-mail", 7, PLAIN.withDelay(HOUR));
                flow.enqueue("reminder", queue + "-mail", 8, PLAIN.withDelay(DAY))
                        .cancel();
                flow.continueWith(2);
            }
            return "ran " + ran;
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "mail");

        skip(HOUR);

        assertThat(resultOf(id)).isEqualTo("ran [7]");
    }

    @Test
    void theStateNeverGoesBackInAReplayOrWithItsFailure() {
        AtomicBoolean stumbles = new AtomicBoolean();
        define((number, flow) -> {
            flow.publishState(new Progress("placed", 1));
            work(flow, "reserve");
            Assert.state(!stumbles.getAndSet(false), "A planned failure");
            done.add("saw " + stage(flow.job().id()).orElseThrow());
            flow.publishState(new Progress("reserved", 1));
            flow.awaitSignal("paid", String.class, DAY);
            flow.publishState(new Progress("paid", 1));
            return "over";
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "paid");

        stumbles.set(true);
        jobs.signal(id, "paid", "visa");

        resultOf(id);
        assertThat(done).containsExactly("reserve", "saw placed", "saw reserved");
        assertThat(stage(id)).contains("paid");
    }

    @OnEachDatabase
    void aNewJobTakesNothingFromAnEarlierOneWithItsId() {
        define((number, flow) -> flow.step("key", String.class, flow::idempotencyKey));
        long id = jobs.enqueue(queue, 1);
        app.jdbc().update("insert into rowcall_workflow (job_id, round_number, state_json) values (?, 7, '{}')", id);
        assertThat(stage(id)).isEmpty();

        assertThat(resultOf(id)).doesNotContain("/");
        assertThat(app.job(id)).extracting(JobInfo::round, JobInfo::state).containsExactly(1L, Optional.empty());
    }

    @Test
    void norWhenADeployAddsAStepBeforeIt() {
        AtomicBoolean deployed = new AtomicBoolean();
        define((number, flow) -> {
            flow.publishState(new Progress("placed", 1));
            if (deployed.get()) {
                flow.sleep("new", HOUR);
            }
            work(flow, "reserve");
            flow.publishState(new Progress("reserved", 1));
            return flow.awaitSignal("paid", String.class, DAY).orElseThrow();
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "paid");

        deployed.set(true);
        jobs.signal(id, "paid", "visa");

        untilWaitingFor(id, "new");
        assertThat(stage(id)).contains("reserved");
    }

    @Test
    void aRoundCannotWaitForAChildThatWaitsForItsOrderKey() {
        JobOptions anns = PLAIN.withOrderKey("ann");
        define((round, flow) -> {
            flow.enqueue("next", queue, 2, anns);
            flow.continueWith(1);
            return null;
        });

        assertThat(errorOf(jobs.enqueue(queue, 1, anns))).contains("own order key");
    }
}
