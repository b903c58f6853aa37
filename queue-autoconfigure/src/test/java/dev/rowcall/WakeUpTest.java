package dev.rowcall;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.harness.TcpProxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WakeUpTest extends DatabaseTest {

    private final Queue<Integer> ran = new ConcurrentLinkedQueue<>();

    @ParameterizedTest
    @EnumSource
    void aCommitOnOneNodeWakesAnother(Rows rows) {
        App producer = start("rowcall.worker.enabled=false");
        idleWorker(rows);

        producer.transactions().executeWithoutResult(transaction -> rows.add(producer, 3));

        rows.awaitDone(database, 4);
    }

    @Test
    void aLongTransactionThatCommitsBehindTheCursorIsAnnouncedToo() throws SQLException {
        App worker = idleWorker(Rows.JOBS);

        try (Connection slow = database.begin()) {
            slow.createStatement().execute("select rowcall_enqueue('work', '1')");
            worker.awaitJob(worker.jobs().enqueue("work", 2), JobStatus.DONE);
            slow.commit();
        }

        eventually(() -> assertThat(ran).containsExactly(100, 2, 1));
    }

    @Test
    void aLoneEnqueueNotifiesInItsOwnTransactionAndABurstLosesNone() {
        TcpProxy proxy = closing(new TcpProxy(database.address()));
        App producer = closing(new App(proxy.url(database), LeanApplication.class, "rowcall.worker.enabled=false"));
        idleWorker(Rows.JOBS);

        eventually(() -> assertThat(proxy.requestsOf(() -> producer.jobs().enqueue("work", 1)))
                .anyMatch(request -> request.contains("insert into") && request.contains("pg_notify")));
        long lone = database.number("select count(*) from rowcall_job");
        Rows.JOBS.awaitDone(database, lone);

        numbers(200).parallelStream().forEach(number -> producer.jobs().enqueue("work", number));
        Rows.JOBS.awaitDone(database, lone + 200);
    }

    @Test
    void delayedJobsRunWhenTheyAreDueAndNotBefore() {
        App producer = start("rowcall.worker.enabled=false");
        idleWorker(Rows.JOBS);

        for (int millis : List.of(900, 300, 600)) {
            producer.jobs().enqueue("work", millis, JobOptions.defaults().withDelay(Duration.ofMillis(millis)));
        }

        Rows.JOBS.awaitDone(database, 4);
        assertThat(database.number("select count(*) from rowcall_job where claimed_at < run_at"))
                .isZero();
    }

    @ParameterizedTest
    @EnumSource
    void pollingFindsWhatNobodyAnnouncedEvenBehindTheCursor(Rows rows) {
        App worker = start("rowcall.notifications.enabled=false", "rowcall.poll-interval=100ms");
        rows.listen(worker, (number, job) -> {});
        rows.insert(database, 0, 5);
        rows.awaitDone(database, 5);

        database.jdbc().execute("alter table " + rows.table() + " alter run_at set default '2001-01-01'");
        rows.insert(database, 5, 1);

        rows.awaitDone(database, 6);
        assertThat(worker.health().getDetails())
                .containsEntry("notifications", "polling: rowcall.notifications.enabled is false");
    }

    /** Starts a worker whose only poll, the one at its start, has found a row and is over. */
    private App idleWorker(Rows rows) {
        App worker = start(NO_POLLING);
        worker.awaitListening();
        rows.insert(database, 100, 1);
        rows.listen(worker, (number, job) -> ran.add(number));
        rows.awaitDone(database, 1);
        return worker;
    }
}
