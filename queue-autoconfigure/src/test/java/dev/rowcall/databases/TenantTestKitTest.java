package dev.rowcall.databases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.JobOptions;
import dev.rowcall.ListenerOptions;
import dev.rowcall.QueueDatabaseRegistry;
import dev.rowcall.autoconfigure.TestKitAutoConfiguration;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.testing.TestJobQueue;
import dev.rowcall.testsupport.TestDatabase;
import java.time.Duration;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;

/** The test kit with a schema and another server. */
class TenantTestKitTest extends DatabaseTest {

    @Test
    void itRunsEveryDatabasesJobsByOneClockAndInTheTestsTransactionWhereThatReaches() {
        TestDatabase bolt = closing(new TestDatabase());
        DataSource pool = closing(Tenancy.pool(bolt.url()));
        App app = start(
                TestKitAutoConfigurations.class, "rowcall.worker.enabled=false", "rowcall.databases.acme.schema=acme");
        app.bean(QueueDatabaseRegistry.class).register("bolt", pool);
        TestJobQueue kit = app.bean(TestJobQueue.class);
        app.jobs().in("bolt").enqueue("pass-on", "b", JobOptions.defaults().withDelay(Duration.ofDays(1)));
        app.jobs().in("acme").enqueue("book", "committed");
        database.jdbc().execute("create table ledger (text text); create table acme.ledger (text text)");
        app.listeners()
                .register("pass-on", String.class, (text, job) -> app.jobs().enqueue("unheard", text));
        app.listeners()
                .register(
                        "book",
                        String.class,
                        ListenerOptions.defaults().withTransactional(true),
                        (text, job) -> app.jdbc().update("insert into ledger values (?)", text));

        app.transactions().executeWithoutResult(test -> {
            app.jobs().enqueue("book", "main");
            assertThat(kit.payloads("book", String.class)).containsExactly("main");
            assertThat(kit.in("acme").runDue()).isOne();
            assertThat(kit.runDue()).isOne();
            kit.advance(Duration.ofDays(1));
            assertThat(kit.runDue()).isOne();

            assertThat(app.jdbc().queryForList("select text from ledger", String.class))
                    .containsExactly("main");
            assertThat(app.jdbc().queryForList("select text from acme.ledger", String.class))
                    .containsExactly("committed");
            test.setRollbackOnly();
        });

        assertThat(kit.in("bolt").payloads("unheard", String.class)).containsExactly("b");
        assertThat(database.texts("select text from acme.ledger")).isEmpty();
        kit.clear();
        assertThat(app.bean(JobAdmin.class).countInAllDatabases(JobFilter.all()).values())
                .containsOnly(0L);
    }

    @ImportAutoConfiguration(TestKitAutoConfiguration.class)
    static class TestKitAutoConfigurations {}
}
