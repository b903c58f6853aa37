package dev.rowcall.faults;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.actuate.RowcallHealthIndicator;
import dev.rowcall.engine.Engine;
import dev.rowcall.harness.App;
import dev.rowcall.harness.CrashablePostgres;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Gate;
import dev.rowcall.harness.Log;
import dev.rowcall.harness.PgBouncer;
import dev.rowcall.harness.Rows;
import dev.rowcall.harness.TcpProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.health.contributor.Status;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A database that dies, turns read-only, or stops answering. */
@Tag("slow")
class DatabaseFaultsTest extends DatabaseTest {

    private static final List<Rows> TABLES = List.of(Rows.values());
    private static final Duration LEASE = Duration.ofMinutes(1);
    private static final String[] IMPATIENT = {
        "rowcall.lease=2s",
        "rowcall.statement-timeout=1s",
        "spring.datasource.hikari.connection-timeout=500",
        App.PATIENT_START
    };

    interface Step {
        void run() throws IOException;
    }

    @Test
    void workResumesAfterTheDatabaseWasKilledForSeveralLeases() throws IOException {
        CrashablePostgres server = closing(new CrashablePostgres());
        database = closing(server.newDatabase());

        survive(server::kill, server::restart);
    }

    @Test
    void workResumesAfterTheDatabaseWasReadOnlyForSeveralLeases() throws IOException {
        String setting = "alter database " + database.name() + " set default_transaction_read_only = ";

        // As after a failover, the sessions that were opened in the meantime stay read-only.
        survive(
                () -> {
                    database.administer(setting + "on");
                    terminateSessions("true");
                },
                () -> database.administer(setting + "off"));
    }

    @Test
    void anOutageInsideATransactionalHandlerSpendsNoAttempt() {
        App app = start(IMPATIENT, "rowcall.defaults.max-attempts=1");
        Gate gate = closing(new Gate());
        Rows.JOBS.listen(app.listeners(), ListenerOptions.defaults().withTransactional(true), (number, job) -> {
            gate.pass();
            app.jdbc().execute("select 1");
        });
        Rows.JOBS.add(app, 1);
        gate.awaitArrivals(1);

        database.administer("alter database " + database.name() + " allow_connections false");
        terminateSessions("true");
        gate.open();
        eventually(() -> assertThat(app.bean(Engine.class).running("work")).isZero());
        database.administer("alter database " + database.name() + " allow_connections true");

        Rows.JOBS.awaitDone(database, 1);
    }

    private void survive(Step outage, Step repair) throws IOException {
        Gate gate = closing(new Gate());
        String[] hurried = {"spring.datasource.hikari.connection-timeout=250", App.PATIENT_START};
        List<App> nodes = List.of(startStepped((Object) hurried), startStepped((Object) hurried));
        Log log = closing(new Log()).attach();
        TABLES.forEach(rows -> rows.insert(database, 0, 100));
        nodes.forEach(node -> TABLES.forEach(rows -> rows.listen(node, (number, job) -> gate.pass())));
        clock.until(() -> assertThat(gate.arrived()).isEqualTo(40));

        outage.run();
        gate.open();
        clock.skip(LEASE);
        clock.skip(LEASE);
        assertThat(nodes).allMatch(node -> status(node).equals(Status.DOWN));
        repair.run();

        clock.until(() -> assertThat(TABLES).allMatch(rows -> rows.done(database) == 100));
        assertThat(gate.arrived()).as("runs, with no outcome lost").isEqualTo(200);
        clock.until(() -> assertThat(nodes).allMatch(node -> status(node).equals(Status.UP)));
        List<String> warned = log.warningsFrom("dev.rowcall").stream()
                .map(line -> line.split(" failed")[0])
                .toList();
        assertThat(warned)
                .as("one warning from a task of each node")
                .isNotEmpty()
                .allMatch(task -> Collections.frequency(warned, task) <= 2);
        assertThat(log.warningsFrom("org.hibernate")).hasSizeLessThan(20);
    }

    @ParameterizedTest
    @EnumSource
    void aClaimWhoseReplyNeverComesTimesOutAndFreesItsRows(Rows rows) {
        TcpProxy network = closing(new TcpProxy(database.address()));
        App app = start(IMPATIENT, "spring.datasource.url=" + network.url(database));
        rows.insert(database, 0, 5);
        network.loseReplyTo("with claimed as");

        rows.listen(app, (number, job) -> {});

        rows.awaitDone(database, 5);
        assertThat(network.hasLostTheReply()).isTrue();
        assertThat(rows.total(database, "max(attempts)")).isOne();
    }

    @Test
    void aListenConnectionThatIsKilledOrHalfOpenIsReplacedAndNothingIsMissed() {
        TcpProxy network = closing(new TcpProxy(database.address()));
        App app = start(NO_POLLING, "spring.datasource.url=" + network.url(database));
        Rows.JOBS.listen(app, (number, job) -> {});
        app.awaitListening();

        terminateSessions("query = 'listen rowcall'");
        app.awaitJob(enqueueBySql(), JobStatus.DONE);
        app.awaitListening();

        network.deafenThoseThatSent("listen rowcall");
        long unheard = enqueueBySql();
        awaitPolling(app, "do not arrive");
        app.awaitJob(unheard, JobStatus.DONE);
        app.awaitListening();
        app.awaitJob(enqueueBySql(), JobStatus.DONE);
    }

    @Test
    void whenNotifyFailsEnqueueingWorksAndOthersPoll() {
        database.jdbc().execute("""
                create function public.pg_notify(text, text) returns void language plpgsql
                as $$ begin raise 'too many notifications in the NOTIFY queue'; end $$""");
        App producer = start("spring.datasource.hikari.connection-init-sql=set search_path = public, pg_catalog");
        Rows.JOBS.listen(start(), (number, job) -> {});

        producer.awaitJob(producer.jobs().enqueue("work", 1), JobStatus.DONE);

        awaitPolling(producer, "NOTIFY queue");
        database.jdbc().execute("drop function public.pg_notify");
        producer.awaitListening();
    }

    @Test
    void behindPgBouncerInTransactionModeANodePollsOrListensDirectly() throws IOException {
        String bouncer =
                "spring.datasource.url=" + closing(new PgBouncer(database)).url();
        App polling = start(bouncer);
        ListenerOptions transactional = ListenerOptions.defaults().withTransactional(true);
        TABLES.forEach(rows -> rows.listen(polling.listeners(), transactional, (number, job) -> {}));

        TABLES.forEach(rows -> rows.insert(database, 0, 300));

        TABLES.forEach(rows -> rows.awaitDone(database, 300));
        awaitPolling(polling, "PgBouncer");
        assertThat(new JdbcTemplate(new DriverManagerDataSource(bouncer.substring(bouncer.indexOf('=') + 1)))
                        .queryForList("select pg_listening_channels()"))
                .isEmpty();
        assertThat(Path.of("target/pgbouncer.log")).content().doesNotContain("got packet 'A' from server");
        polling.close();

        App listening = start(bouncer, NO_POLLING, "rowcall.datasource.url=" + database.url());
        Rows.JOBS.listen(listening, (number, job) -> {});
        listening.awaitListening();
        listening.awaitJob(enqueueBySql(), JobStatus.DONE);
    }

    @Test
    void behindPgBouncerInSessionModeANodeListens() throws IOException {
        start(
                        NO_POLLING,
                        "spring.datasource.url="
                                + closing(new PgBouncer(database, "session")).url())
                .awaitListening();
    }

    @Test
    void aDatabaseThatHasTurnedReadOnlyIsNamedAsTheCause() {
        App app = start((Object) IMPATIENT);
        Rows.JOBS.insert(database, 0, 1);
        database.administer("alter database " + database.name() + " set default_transaction_read_only = on");
        terminateSessions("true");

        Rows.JOBS.listen(app, (number, job) -> {});

        eventually(() -> assertThat(app.health().getDetails().get("problems"))
                .asString()
                .containsPattern("claim-work is failing[^,]*read-only transaction"));
    }

    private static Status status(App app) {
        return app.bean(RowcallHealthIndicator.class).health(false).getStatus();
    }

    private static void awaitPolling(App app, String reason) {
        eventually(() -> assertThat(app.health().getDetails().get("notifications"))
                .asString()
                .startsWith("polling")
                .contains(reason));
        assertThat(status(app)).isEqualTo(Status.UP);
    }

    private long enqueueBySql() {
        return database.number("select rowcall_enqueue('work', '1')");
    }

    private void terminateSessions(String condition) {
        database.administer("select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '%s' and %s"
                .formatted(database.name(), condition));
    }
}
