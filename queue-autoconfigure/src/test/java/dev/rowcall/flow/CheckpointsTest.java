package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.springframework.util.Assert;

class CheckpointsTest extends SteppedTest {
    record Position(int done) {}

    @OnEachDatabase
    void eachAttemptGoesOnFromTheLastCheckpointWhichGoesWithItsJob() {
        listen(DEFAULTS.withMaxAttempts(2), (number, job) -> {
            int from = job.lastCheckpoint(Position.class).map(Position::done).orElse(0);
            ran.add(from);
            job.checkpoint(new Position(from + 5));
            job.checkpoint(new Position(from + 10));
            Assert.state(from == 20, "Planned");
        });
        long id = jobs.enqueue(queue, 1);

        assertThat(stored(until(id, JobStatus.FAILED))).hasValue("{\"done\":20}");
        jobs.retry(id);

        until(id, JobStatus.DONE);
        assertThat(ran).containsExactly(0, 10, 20);
        admin.delete(id);
        until(() -> assertThat(database.number("select count(*) from rowcall_checkpoint"))
                .isZero());
    }

    @OnEachDatabase
    void aCheckpointCommitsWithTheHandlersOwnTransaction() {
        listen((number, job) -> Stream.of(1, 2)
                .forEach(part -> worker().transactions().executeWithoutResult(open -> {
                    write(part);
                    job.checkpoint(new Position(part));
                    if (part == 2) {
                        open.setRollbackOnly();
                    }
                })));

        assertThat(stored(until(jobs.enqueue(queue, 1), JobStatus.DONE))).hasValue("{\"done\":1}");
        assertThat(written()).containsExactly(1);
    }

    @OnEachDatabase
    void aTransactionalListenersCheckpointIsUndoneWithItsAttempt() {
        listen(TRANSACTIONAL, (number, job) -> {
            ran.add(job.lastCheckpoint(Integer.class).orElse(0));
            job.checkpoint(job.attempt());
            Assert.state(job.attempt() == 2, "Planned");
        });

        assertThat(stored(until(jobs.enqueue(queue, 1), JobStatus.DONE))).hasValue("2");
        assertThat(ran).containsExactly(0, 0);
    }

    @OnEachDatabase
    void aFormerOwnerStoresNothingAndNeitherDoesItsTransaction() {
        assumeRowLocks();
        Queue<Throwable> refusals = new ConcurrentLinkedQueue<>();
        listen((number, job) -> {
            refusals.add(Assertions.catchThrowable(() -> worker().transactions().executeWithoutResult(open -> {
                write(1);
                job.checkpoint(1);
                gate.passIgnoringInterrupts();
                Thread.interrupted();
            })));
            refusals.add(Assertions.catchThrowable(() -> job.checkpoint(2)));
        });
        long id = jobs.enqueue(queue, 1);
        untilArrivals(1);

        app.jdbc().update("update rowcall_job set status = 'FAILED', lease_id = null where id = ?", id);
        gate.open();

        until(() -> assertThat(refusals)
                .hasSize(2)
                .allMatch(error -> error.getMessage().contains("no longer this attempt's")));
        assertThat(stored(app.job(id))).isEmpty();
        assertThat(written()).isEmpty();
    }

    private Optional<String> stored(JobInfo job) {
        return database.texts("select value_json from rowcall_checkpoint where job_id = ?", job.id()).stream()
                .findFirst();
    }
}
