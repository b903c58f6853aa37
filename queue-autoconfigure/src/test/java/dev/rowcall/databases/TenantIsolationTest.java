package dev.rowcall.databases;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.QueueDatabaseRegistry;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Gate;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.TcpProxy;
import dev.rowcall.job.Databases;
import dev.rowcall.testsupport.TestDatabase;
import java.sql.Connection;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.boot.health.contributor.Status;
import org.springframework.dao.DataAccessResourceFailureException;

/** Databases that come, go and fail beside others. */
class TenantIsolationTest extends DatabaseTest {

    private final Queue<String> ran = new ConcurrentLinkedQueue<>();
    private final Gate gate = closing(new Gate());

    @Test
    void oneThatIsDownLockedOrOfAnotherFormatAtStartUpIsNamedAndHoldsUpNoOther() throws Exception {
        String[] schemas = Stream.of("locked", "newer", "sound")
                .map(name -> "rowcall.databases.%1$s.schema=%1$s".formatted(name))
                .toArray(String[]::new);
        try (App first = start(LeanApplication.class, schemas)) {
            first.bean(JobAdmin.class).countInAllDatabases(JobFilter.all());
            first.jobs().in("locked").enqueue("work", 1);
        }
        database.jdbc().execute("insert into newer.rowcall_schema_version values ('jobs', 99, 99)");
        Connection lock = closing(database.begin());
        lock.createStatement().execute("lock table locked.rowcall_schema_version, locked.rowcall_job");
        TestDatabase away = closing(new TestDatabase());
        away.administer("alter database " + away.name() + " allow_connections false");

        App app = listening(start((Object) schemas));
        registry(app).register("away", closing(Tenancy.pool(away.url())));
        app.jobs().in("sound").enqueue("work", 1);

        eventually(() -> assertThat(ran).containsExactly("sound"));
        eventually(() -> assertThat(String.valueOf(app.health().getDetails().get("databases")))
                .contains(
                        "down=3", "away=[it cannot be opened", "locked=[it cannot be opened", "needs a newer Rowcall"));
        assertThat(app.health().getStatus()).isEqualTo(Status.UP);
        assertThat(app.meters().get("rowcall.databases.down").gauge().value()).isEqualTo(3);
        assertThatThrownBy(() -> app.jobs().in("newer").enqueue("work", 1))
                .isInstanceOf(DataAccessResourceFailureException.class)
                .hasMessageContainingAll("'newer'", "needs a newer Rowcall");

        lock.rollback();
        away.administer("alter database " + away.name() + " allow_connections true");
        eventually(() -> assertThat(app.bean(Databases.class).problems()).containsOnlyKeys("newer"));
        eventually(() -> assertThat(ran).containsExactly("sound", "locked"));
    }

    @Test
    void handlersThatHangInOneDatabaseLeaveAWorkerToTheOthers() {
        App app = start(LeanApplication.class, "rowcall.databases.acme.schema=acme", "rowcall.defaults.concurrency=4");
        app.listeners().register("work", Integer.class, (number, job) -> {
            if (job.database().equals("acme")) {
                gate.pass();
            }
            ran.add(job.database());
        });
        app.jobs().in("acme").enqueueAll("work", numbers(20));
        gate.awaitArrivals(3);

        app.jobs().in("main").enqueueAll("work", numbers(5));

        eventually(() -> assertThat(ran).hasSize(5).containsOnly("main"));
        gate.open();
        eventually(() -> assertThat(ran).hasSize(25));
    }

    @Test
    void aServerThatStopsAnsweringIsNamedAndComesBack() {
        TestDatabase acme = closing(new TestDatabase());
        TcpProxy network = closing(new TcpProxy(acme.address()));
        DataSource pool = closing(Tenancy.pool(network.url(acme)));
        App app = listening(start(LeanApplication.class, "rowcall.poll-interval=50ms", "rowcall.statement-timeout=5s"));
        registry(app).register("acme", pool);
        eventually(() -> app.bean(JobAdmin.class).in("acme").queues());

        network.swallow();
        acme.jdbc().update("insert into rowcall_job (queue, payload) values ('work', '1')");
        app.jobs().in("main").enqueue("work", 1);

        eventually(() -> assertThat(app.bean(Databases.class).problems()).containsOnlyKeys("acme"));
        eventually(() -> assertThat(ran).containsExactly("main"));
        network.cut();
        eventually(() -> assertThat(ran).containsExactly("main", "acme"));
        eventually(() -> assertThat(app.bean(Databases.class).problems()).isEmpty());
    }

    @Test
    void unregisteringLetsARunningJobFinishAndDeletesNothing() throws Exception {
        TestDatabase acme = closing(new TestDatabase());
        DataSource pool = closing(Tenancy.pool(acme.url()));
        App app = start(LeanApplication.class, "rowcall.worker.shutdown-grace=0", "rowcall.defaults.concurrency=1");
        registry(app).register("acme", pool);
        app.listeners().register("work", Integer.class, (number, job) -> {
            gate.pass();
            app.jobs().enqueue("after", number);
        });
        app.jobs().in("acme").enqueueAll("work", numbers(2));
        gate.awaitArrivals(1);

        CompletableFuture<Void> gone = registry(app).unregister("acme");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> app.jobs().in("acme").enqueue("work", 9));
        throughout(Duration.ofMillis(200), () -> assertThat(gone).isNotDone());
        gate.open();
        gone.get();

        assertThat(acme.texts("select queue || ' ' || status from rowcall_job order by id"))
                .containsExactly("work DONE", "work READY", "after READY");
        eventually(() -> assertThat(
                        acme.texts(
                                "select query from pg_stat_activity where application_name = 'Rowcall' and datname = current_database()"))
                .isEmpty());
        registry(app).register("acme", pool);
        gate.awaitArrivals(2);
    }

    @Test
    void oneDatabaseCannotHaveTwoNames() {
        App app = start(LeanApplication.class, "rowcall.datasource.name=hq", "rowcall.databases.acme.schema=acme");
        DataSource main = app.bean(DataSource.class);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> registry(app).register("hq", main, "other"))
                .withMessageContaining("already");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> registry(app).register("two", main, "acme"))
                .withMessageContaining("the same as 'acme'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> registry(app).register("two", main))
                .withMessageContaining("rowcall.datasource.name");
        assertThatIllegalArgumentException().isThrownBy(() -> registry(app).register("a/b", main, "other"));
        registry(app).register("twin", closing(Tenancy.pool(database.url() + "&ApplicationName=twin")));

        assertThatThrownBy(() -> app.jobs().in("twin").enqueue("work", 1))
                .hasMessageContaining("the same tables as the database 'hq'");
    }

    private App listening(App app) {
        app.listeners().register("work", Integer.class, (number, job) -> ran.add(job.database()));
        return app;
    }

    private static QueueDatabaseRegistry registry(App app) {
        return app.bean(QueueDatabaseRegistry.class);
    }
}
