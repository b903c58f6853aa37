package dev.rowcall.faults;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.zaxxer.hikari.HikariDataSource;
import dev.rowcall.JobContext;
import dev.rowcall.JobInfo;
import dev.rowcall.JobInterceptor;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.QueueListener;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Gate;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.ChildJvm;
import dev.rowcall.testsupport.TestDatabase;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Connections that lead elsewhere, cannot be opened, or need more than a URL. */
@Tag("slow")
class ConnectionFaultsTest extends DatabaseTest {
    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    static class Tenants implements JobInterceptor {
        @Override
        public void aroundHandler(JobContext job, Invocation handler) throws Exception {
            TENANT.set(job.headers().get("tenant"));
            try {
                handler.proceed();
            } finally {
                TENANT.remove();
            }
        }
    }

    /** Takes the user from an overridden getter, as pools with rotating credentials do. */
    static class RotatingLogin {
        @Bean
        DataSource dataSource(Environment environment) {
            HikariDataSource pool = new HikariDataSource() {
                @Override
                public String getUsername() {
                    return environment.getProperty("login");
                }

                @Override
                public String getPassword() {
                    return getUsername();
                }
            };
            pool.setJdbcUrl(environment.getProperty("spring.datasource.url"));
            return pool;
        }

        /** Without a listener, the program would end. */
        @QueueListener("work")
        void run(String payload) {}

        public static void main(String[] arguments) {
            LeanApplication.run(RotatingLogin.class, arguments);
        }
    }

    @Test
    void aTenantsDatabaseIsNeverTakenForTheQueues() {
        TestDatabase other = closing(new TestDatabase());
        new App(other.url(), LeanApplication.class).close();
        App app = start(routing(other), Tenants.class, QUICK_RETRIES, "rowcall.defaults.max-attempts=2");
        Rows.JOBS.listen(app.listeners(), ListenerOptions.defaults().withTransactional(true), (number, job) -> {});
        JobOptions routed = JobOptions.defaults().withHeader("tenant", "other");

        JobInfo job = app.awaitJob(app.jobs().enqueue("work", 1, routed), JobStatus.FAILED);
        assertThat(job.attempts()).isEqualTo(2);
        assertThat(job.lastError().orElseThrow()).contains("not on the queue's database", other.name());
        assertThat(app.awaitJob(app.jobs().enqueue("work", 1, routed.withHeader("tenant", "unknown")), JobStatus.FAILED)
                        .lastError()
                        .orElseThrow())
                .contains("unknown");

        TENANT.set("other");
        try {
            assertThatIllegalStateException()
                    .isThrownBy(() -> app.jobs().enqueue("work", 1))
                    .withMessageContaining("not on the queue's database");
            app.transactions()
                    .executeWithoutResult(transaction -> assertThatIllegalStateException()
                            .isThrownBy(() -> app.jobs().enqueue("work", 1))
                            .withMessageContaining("not on the queue's database"));
        } finally {
            TENANT.remove();
        }
        assertThat(other.number("select count(*) from rowcall_job")).isZero();

        // Too large to come with their claim.
        app.jobs().enqueueAll("large", Collections.nCopies(20, "x".repeat(1_000_000)), routed);
        app.listeners().register("large", String.class, (text, large) -> {});
        Rows.JOBS.awaitDone(database, 20);
    }

    @Test
    void anEnqueueInAnotherDataSourcesTransactionIsRefusedUnlessItIsMeant() {
        TransactionTemplate foreign = new TransactionTemplate(
                new JdbcTransactionManager(database.jdbc().getDataSource()));
        App lenient = start(LeanApplication.class);
        App strict = start(LeanApplication.class, "rowcall.require-transaction=true");
        long id = lenient.jobs().enqueue("work", 1);
        foreign.executeWithoutResult(transaction -> {
            assertThatIllegalStateException()
                    .isThrownBy(() -> lenient.jobs().enqueue("work", 2))
                    .withMessageContainingAll("on another DataSource", "after the commit");
            assertThatIllegalStateException()
                    .isThrownBy(() -> lenient.jobs().cancel(id))
                    .withMessageContaining("on another DataSource");
            assertThat(lenient.jobs().find(id)).isPresent();
            lenient.transactions().executeWithoutResult(own -> lenient.jobs().enqueue("work", 3));
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    lenient.jobs().enqueue("work", 4);
                }
            });
        });

        JobQueue jobs = strict.jobs();
        for (Runnable enqueue : List.<Runnable>of(
                () -> jobs.enqueue("work", 1),
                () -> jobs.enqueueGroup("work", List.of(1), JobOptions.defaults()),
                () -> jobs.publish("topic", 1))) {
            assertThatIllegalStateException().isThrownBy(enqueue::run).withMessageContaining("no transaction");
            assertThatIllegalStateException()
                    .isThrownBy(() -> foreign.executeWithoutResult(transaction -> enqueue.run()))
                    .withMessageContaining("another DataSource");
            strict.transactions().executeWithoutResult(transaction -> enqueue.run());
        }
        assertThat(jobsIn("READY")).isEqualTo(5);
    }

    @Test
    void whileItsOwnConnectionCannotBeOpenedANodeRenewsThroughThePool() {
        String role = roleWithAllRights();
        App app = start(
                "spring.datasource.url=" + database.urlAs(role),
                "spring.datasource.hikari.minimum-idle=10",
                "rowcall.lease=3s");
        start(LeanApplication.class, "rowcall.lease=3s");
        Gate gate = closing(new Gate());
        Rows.JOBS.listen(app, (number, job) -> gate.pass());
        Rows.JOBS.add(app, 1);
        gate.awaitArrivals(1);

        database.administer("alter role " + role + " connection limit 1");
        database.jdbc()
                .execute(
                        "select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'Rowcall' and usename = '"
                                + role + "'");

        eventually(() -> assertThat(app.health().getDetails().get("leases"))
                .asString()
                .contains("through the pool", "too many connections"));
        throughout(
                Duration.ofSeconds(5),
                () -> assertThat(Rows.JOBS.total(database, "sum(recoveries)")).isZero());
        database.administer("alter role " + role + " connection limit -1");
        eventually(() -> assertThat(app.health().getDetails()).doesNotContainKey("leases"));
    }

    @Test
    void aNodeThatCannotRenewStopsClaiming() {
        String role = roleWithAllRights();
        App app = start("spring.datasource.url=" + database.urlAs(role), "rowcall.lease=2s");
        Gate gate = closing(new Gate());
        Rows.JOBS.listen(app, (number, job) -> gate.pass());
        Rows.JOBS.add(app, 1);
        gate.awaitArrivals(1);
        database.jdbc().execute("revoke update on rowcall_lease from " + role);
        eventually(() ->
                assertThat(app.health().getDetails().get("problems")).asString().contains("renewal is failing"));

        Rows.JOBS.add(app, 1);

        throughout(Duration.ofSeconds(1), () -> assertThat(jobsIn("READY")).isOne());
        database.jdbc().execute("grant update on rowcall_lease to " + role);
        gate.open();
        Rows.JOBS.awaitDone(database, 2);
    }

    @Test
    void theConnectionsOutsideThePoolTakeOnThePoolsRole() {
        String owner = roleWithAllRights();
        String login = database.newRole();
        database.administer("alter role %1$s noinherit; grant %2$s to %1$s".formatted(login, owner));

        assertRenewsAndListens(start(
                "spring.datasource.url=" + database.urlAs(login),
                "spring.datasource.hikari.connection-init-sql=set role " + owner,
                "rowcall.lease=1s"));
    }

    @Test
    void aPoolThatWasGivenADataSourceLendsNoneOfItsConnections() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(database.url());
        HikariDataSource pool = new HikariDataSource();
        pool.setDataSource(source);
        pool.setMaximumPoolSize(1);

        assertRenewsAndListens(start(pool, "rowcall.lease=1s"));
    }

    @Test
    void aLoginFromOverriddenGettersIsUsed() {
        String role = roleWithAllRights();

        closing(new ChildJvm(
                        RotatingLogin.class,
                        List.of(
                                "-Dcom.zaxxer.hikari.legacy.supportUserPassDataSourceOverride=true",
                                "login=" + role,
                                "spring.datasource.url=" + database.url().replaceFirst("\\?.*", ""))))
                .awaitOutput(LeanApplication.READY);

        eventually(() -> assertThat(
                        database.texts(
                                "select usename from pg_stat_activity where datname = current_database() and application_name = 'Rowcall'"))
                .containsExactly(role, role));
    }

    @Test
    void unpooledConnectionsThatAreOfNoUseStopStartUp() {
        assertThat(startUpFailure(
                        LeanApplication.class,
                        "rowcall.datasource.url=" + closing(new TestDatabase()).url()))
                .contains("not on the queue's database", "rowcall.datasource.url");
        assertThat(startUpFailure(
                        LeanApplication.class, "rowcall.datasource.url=" + database.urlAs(database.newRole())))
                .contains("permission denied for table rowcall_lease");
    }

    private void assertRenewsAndListens(App app) {
        Gate gate = closing(new Gate());
        Rows.JOBS.listen(app, (number, job) -> gate.pass());
        Rows.JOBS.add(app, 1);
        gate.awaitArrivals(1);
        String first = database.texts("select expires_at from rowcall_lease").get(0);
        eventually(() -> assertThat(database.texts("select expires_at from rowcall_lease"))
                .isNotEmpty()
                .doesNotContain(first));
        app.awaitListening();
        assertThat(app.health().getDetails()).doesNotContainKeys("problems", "leases");
    }

    private String roleWithAllRights() {
        start(LeanApplication.class).close();
        String role = database.newRole();
        database.jdbc().execute("grant all on all tables in schema public to " + role);
        return role;
    }

    private DataSource routing(TestDatabase other) {
        AbstractRoutingDataSource routing = new AbstractRoutingDataSource() {
            @Override
            protected Object determineCurrentLookupKey() {
                return TENANT.get();
            }
        };
        routing.setDefaultTargetDataSource(database.jdbc().getDataSource());
        routing.setTargetDataSources(Map.of("other", other.jdbc().getDataSource()));
        routing.setLenientFallback(false);
        return routing;
    }
}
