package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.UniqueScope;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class DebounceTest extends SteppedTest {

    @OnEachDatabase
    void requestsShareOneJobWithTheLatestPayloadAndPutItOffUpToTheBound() {
        for (String key : List.of("short", "k".repeat(200), "k".repeat(199) + "x")) {
            JobOptions bounded = PLAIN.withDebounce(key, HOUR, HOUR.multipliedBy(3));
            JobInfo first = app.job(jobs.enqueue(queue, 1, bounded.withHeader("by", "first")));
            assertThat(first.payload()).isEqualTo("1");
            skip(SECOND);

            assertThat(jobs.enqueueAll(queue, List.of(2, 3), bounded.withHeader("by", "later")))
                    .containsExactly(first.id(), first.id());

            JobInfo later = app.job(first.id());
            assertThat(later.payload()).isEqualTo("3");
            assertThat(later.headers()).containsEntry("by", "later");
            assertThat(later.runAt()).isEqualTo(first.runAt().plus(SECOND));
            jobs.enqueue(queue, 4, PLAIN.withDebounce(key, HOUR.multipliedBy(3), HOUR.multipliedBy(3)));
            assertThat(app.job(first.id()).runAt()).isEqualTo(first.enqueuedAt().plus(HOUR.multipliedBy(3)));
        }
        assertThat(count(JobStatus.READY)).isEqualTo(3);
    }

    @OnEachDatabase
    void aRequestDuringTheRunGetsARunOfItsOwnAfterIt() {
        JobOptions options = PLAIN.withDebounce("key", SECOND);
        listenEverywhere(DEFAULTS, (number, job) -> {
            if (number == 1) {
                gate.pass();
            }
            ran.add(number);
        });
        long running = jobs.enqueue(queue, 1, options);
        untilArrivals(1);

        assertThat(jobs.enqueue(queue, 2, options)).isNotEqualTo(running);
        advance(SECOND.multipliedBy(3));
        gate.open();

        untilCount(JobStatus.DONE, 2);
        assertThat(ran).containsExactly(1, 2);
    }

    @OnEachDatabase
    void aFailedJobHoldsUpNoLaterRequestAndIsNotRetriedAfterOne() {
        JobOptions options = PLAIN.withDebounce("key", SECOND);
        listen(DEFAULTS.withMaxAttempts(1), (number, job) -> Assert.state(number > 1, "Planned"));
        long failed = until(jobs.enqueue(queue, 1, options), JobStatus.FAILED).id();
        assertThat(jobs.retry(failed)).isTrue();
        until(failed, JobStatus.FAILED);

        until(jobs.enqueue(queue, 2, options), JobStatus.DONE);

        assertThat(jobs.retry(failed)).isFalse();
    }

    @OnEachDatabase
    void aRetriedJobKeepsThePayloadThatItsCheckpointIsOf() {
        JobOptions options = PLAIN.withDebounce("key", SECOND);
        listen(DEFAULTS.withMaxAttempts(1), (number, job) -> {
            int from = job.lastCheckpoint(Integer.class).orElse(0);
            ran.add(number + from);
            job.checkpoint(10);
            Assert.state(number + from > 1, "Planned");
        });
        long failed = until(jobs.enqueue(queue, 1, options), JobStatus.FAILED).id();
        jobs.retry(failed);

        until(jobs.enqueue(queue, 2, options), JobStatus.DONE);

        assertThat(ran).containsExactly(1, 11, 2);
    }

    @OnEachDatabase
    void aJobThatWasPassedOverTakesNoLaterRequestEvenIfItsTimeHasMovedSince() {
        JobOptions options = PLAIN.withDebounce("key", HOUR);
        long first = jobs.enqueue(queue, 1, options);
        app.jdbc().update("insert into rowcall_passed_over values (?, ?)", first, database.time(now()));

        List<Long> later = List.of(jobs.enqueue(queue, 2, options), jobs.enqueue(queue, 3, options));

        assertThat(later).doesNotContain(first).containsOnly(later.get(0));
        assertThat(app.job(later.get(0)).payload()).isEqualTo("3");
    }

    @Test
    void oneCallsRequestsShareAJobEvenIfTheHolderIsPassedOverMeanwhile() {
        app.jdbc().execute("""
                create function pass_over() returns trigger language plpgsql as $$
                begin
                    insert into rowcall_passed_over select id, run_at from rowcall_job where queue = new.queue on conflict do nothing;
                    return new;
                end $$;
                create trigger meanwhile before insert on rowcall_job for each row
                    when (new.queue = '%s' and new.payload = '3') execute function pass_over()
                """.formatted(queue));

        for (JobOptions options :
                List.of(PLAIN.withDebounce("key", HOUR), PLAIN.withUniqueKey("key", UniqueScope.UNSTARTED))) {
            jobs.enqueue(queue, 1, options);
            List<Long> ids = jobs.enqueueAll(queue, List.of(2, 3, 4), options);

            assertThat(ids).hasSize(3).containsOnly(ids.get(0));
        }
    }

    @Test
    void aRequestThatRollsBackChangesNothingAndContradictionsAreRefused() {
        JobOptions options = PLAIN.withDebounce("key", HOUR);
        long id = jobs.enqueue(queue, 1, options);

        app.transactions().executeWithoutResult(open -> {
            jobs.enqueue(queue, 2, options);
            open.setRollbackOnly();
        });

        assertThat(app.job(id).payload()).isEqualTo("1");
        assertThat(jobs.enqueue(queue, 3, PLAIN.withUniqueKey("key"))).isNotEqualTo(id);
        assertThatThrownBy(() -> jobs.enqueue(queue, 4, options.withDelay(HOUR)))
                .hasMessageContaining("A debounced job cannot have");
        assertThatThrownBy(() -> PLAIN.withDebounce("key", HOUR, Duration.ZERO)).hasMessageContaining("shorter");
    }
}
