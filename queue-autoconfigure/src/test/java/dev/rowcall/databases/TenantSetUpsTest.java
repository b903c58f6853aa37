package dev.rowcall.databases;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.rowcall.JobAdmin;
import dev.rowcall.ListenerOptions;
import dev.rowcall.QueueDatabaseRegistry;
import dev.rowcall.databases.entities.Entry;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.job.Databases;
import dev.rowcall.testsupport.TestDatabase;
import jakarta.persistence.EntityManagerFactory;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.context.spi.CurrentTenantIdentifierResolver;
import org.hibernate.engine.jdbc.connections.spi.AbstractDataSourceBasedMultiTenantConnectionProviderImpl;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.hibernate.autoconfigure.HibernatePropertiesCustomizer;
import org.springframework.boot.persistence.autoconfigure.EntityScan;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The ways in which applications lead a transaction to a tenant. */
class TenantSetUpsTest extends DatabaseTest {

    private static final List<String> TENANTS = List.of("acme", "bolt");
    private static final String LEDGER = "create table %sledger (text varchar(40) primary key)";
    private static final ListenerOptions TRANSACTIONAL =
            ListenerOptions.defaults().withTransactional(true);

    enum SetUp {
        ROUTING_JDBC,
        ROUTING_JPA,
        LAZY_PROXY,
        HIBERNATE_BY_DATABASE,
        HIBERNATE_BY_SCHEMA
    }

    @EntityScan(basePackageClasses = Entry.class)
    static class Entities {}

    private final Tenancy tenancy = new Tenancy();
    private final Map<String, DataSource> pools = new HashMap<>();
    private final Map<String, Function<String, List<String>>> tables = new HashMap<>();
    private App app;
    private Consumer<String> write;

    @ParameterizedTest
    @EnumSource
    void aJobLivesAndRunsWhereItsTransactionIs(SetUp setUp) {
        start(setUp);
        app.listeners().register("book", String.class, TRANSACTIONAL, (text, job) -> {
            write.accept(text + " run in " + job.database());
            app.jobs().enqueue("follow", text);
        });
        app.listeners().registerWorkflow("follow", String.class, ListenerOptions.defaults(), (text, flow) -> {
            flow.transactionalStep("write", () -> write.accept(text + " step"));
            return null;
        });

        for (String tenant : List.of("acme", "bolt", "main")) {
            inTransaction(tenant, () -> {
                write.accept(tenant);
                app.jobs().enqueue("book", tenant);
            });
            assertThatThrownBy(() -> inTransaction(tenant, () -> {
                        app.jobs().enqueue("book", "undone");
                        throw new ArithmeticException();
                    }))
                    .isInstanceOf(ArithmeticException.class);
        }
        for (String tenant : List.of("acme", "bolt", "main")) {
            eventually(() -> assertThat(read(tenant, "select text from %sledger"))
                    .containsExactlyInAnyOrder(tenant, tenant + " run in " + tenant, tenant + " step"));
            assertThat(read(tenant, "select payload from %srowcall_job"))
                    .containsExactly("\"" + tenant + "\"", "\"" + tenant + "\"");
        }
        assertThatIllegalStateException()
                .isThrownBy(() -> inTransaction("stranger", () -> app.jobs().enqueue("book", "lost")))
                .withMessageContaining("is not registered");
        assertThatIllegalStateException()
                .isThrownBy(() -> app.jobs().enqueue("book", "lost"))
                .withMessageContaining("cannot tell");
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUTING_JDBC", "ROUTING_JPA", "HIBERNATE_BY_SCHEMA"})
    void anEnqueueAfterTheCommitIsStoredWithTheSameTenant(SetUp setUp) {
        start(setUp);

        inTransaction("acme", () -> {
            write.accept("first");
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    app.jobs().enqueue("later", 1);
                }

                @Override
                public void afterCompletion(int status) {
                    app.jobs().enqueue("later", 2);
                }
            });
        });

        assertThat(read("acme", "select payload from %srowcall_job")).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void withNoTransactionARoutingDataSourceTellsTheTenant() {
        start(SetUp.ROUTING_JDBC);

        long id = tenancy.as("acme", () -> app.jobs().enqueue("plain", 1));

        assertThat(tenancy.as("acme", () -> app.jobs().find(id))).isPresent();
        assertThat(tenancy.as("bolt", () -> app.jobs().cancel(id))).isFalse();
        assertThatIllegalStateException()
                .isThrownBy(
                        () -> inTransaction("bolt", () -> app.jobs().in("acme").enqueue("plain", 2)))
                .withMessageContaining("Nothing was stored");
        assertThat(read("acme", "select status from %srowcall_job")).containsExactly("READY");
    }

    @Test
    void separateTransactionManagersNeedNoRouting() {
        TestDatabase acme = closing(new TestDatabase());
        acme.jdbc().execute(LEDGER.formatted(""));
        DataSource pool = closing(Tenancy.pool(acme.url()));
        app = start(LeanApplication.class);
        JdbcTransactionManager manager = new JdbcTransactionManager(pool);
        TransactionTemplate ofMain = app.transactions();
        app.context().getBeanFactory().registerSingleton("acmeTransactions", manager);
        app.bean(QueueDatabaseRegistry.class).register("acme", pool);
        app.listeners()
                .register(
                        "book",
                        String.class,
                        TRANSACTIONAL,
                        (text, job) -> new JdbcTemplate(pool).update("insert into ledger values (?)", text));

        new TransactionTemplate(manager).execute(any -> app.jobs().enqueue("book", "acme"));

        eventually(() -> assertThat(acme.texts("select text from ledger")).containsExactly("acme"));
        assertThatIllegalStateException()
                .isThrownBy(() -> ofMain.execute(outer -> new TransactionTemplate(manager)
                        .execute(inner -> app.jobs().enqueue("book", "which"))))
                .withMessageContaining("cannot tell");
        assertThat(database.number("select count(*) from rowcall_job")).isZero();
    }

    @Test
    void aTransactionalListenerThatIsNotRoutedToItsDatabaseDoesNotRun() {
        app = start(LeanApplication.class);
        app.bean(QueueDatabaseRegistry.class)
                .register(
                        "acme", closing(Tenancy.pool(closing(new TestDatabase()).url())));
        AtomicInteger runs = new AtomicInteger();
        app.listeners().register("book", String.class, TRANSACTIONAL, (text, job) -> runs.incrementAndGet());

        long id = app.jobs().in("acme").enqueue("book", "acme");

        eventually(() -> assertThat(app.jobs().in("acme").find(id).orElseThrow().lastError())
                .hasValueSatisfying(error -> assertThat(error).contains("JobContext.database()")));
        assertThat(runs).hasValue(0);
    }

    @Tag("conformance")
    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Product#servers")
    void aSchemasListenerWritesInThatSchemaAndLeavesTheConnectionAsItWas(Product product) {
        database = closing(product.newDatabase());
        String schema = ("t" + UUID.randomUUID().toString().replace("-", "")).toUpperCase(Locale.ROOT);
        String prefix = (product == Product.POSTGRESQL ? "\"" + schema + "\"" : schema) + ".";
        app = start(
                LeanApplication.class,
                "rowcall.databases.acme.schema=" + schema,
                "spring.datasource.hikari.maximum-pool-size=2",
                "rowcall.poll-interval=50ms");
        assertThat(app.bean(JobAdmin.class).in("acme").queues()).isEmpty();
        Stream.of("", prefix).forEach(where -> database.jdbc().execute(LEDGER.formatted(where)));
        app.listeners()
                .register(
                        "book",
                        String.class,
                        TRANSACTIONAL,
                        (text, job) -> app.jdbc().update("insert into ledger values (?)", text));

        app.transactions().execute(any -> app.jobs().in("acme").enqueue("book", "by name"));
        database.jdbc()
                .update("insert into " + prefix + "rowcall_job (queue, payload) values ('book', '\"by insert\"')");
        eventually(() -> assertThat(database.texts("select text from " + prefix + "ledger"))
                .containsExactlyInAnyOrder("by name", "by insert"));
        app.transactions().execute(any -> app.jobs().enqueueAll("book", List.of("1", "2", "3")));

        eventually(
                () -> assertThat(database.texts("select text from ledger")).containsExactlyInAnyOrder("1", "2", "3"));
        assertThat(app.bean(Databases.class).problems()).isEmpty();
    }

    private void start(SetUp setUp) {
        boolean bySchema = setUp == SetUp.HIBERNATE_BY_SCHEMA;
        for (String tenant : List.of("main", "acme", "bolt", "stranger")) {
            TestDatabase its = bySchema || tenant.equals("main") ? database : closing(new TestDatabase());
            String prefix = bySchema && !tenant.equals("main") ? tenant + "." : "";
            its.jdbc().execute((prefix.isEmpty() ? "" : "create schema " + tenant + ";") + LEDGER.formatted(prefix));
            HikariDataSource pool = closing(Tenancy.pool(its.url()));
            // Or Spring would commit a write that has come too late.
            pool.setAutoCommit(false);
            pools.put(tenant, pool);
            tables.put(tenant, query -> its.texts(query.formatted(prefix)));
        }
        app = switch (setUp) {
            case ROUTING_JDBC -> start(LeanApplication.class, tenancy, tenancy.routing(pools));
            case ROUTING_JPA -> start(Entities.class, tenancy, tenancy.routing(pools));
            case LAZY_PROXY ->
                start(Entities.class, tenancy, new LazyConnectionDataSourceProxy(tenancy.routing(pools)));
            default -> start(Entities.class, tenancy, hibernate(bySchema));
        };
        QueueDatabaseRegistry registry = app.bean(QueueDatabaseRegistry.class);
        for (String tenant : TENANTS) {
            if (bySchema) {
                registry.register(tenant, app.bean(DataSource.class), tenant);
            } else {
                registry.register(tenant, pools.get(tenant));
            }
        }
        write = setUp == SetUp.ROUTING_JDBC
                ? text -> app.jdbc().update("insert into ledger values (?)", text)
                : text -> SharedEntityManagerCreator.createSharedEntityManager(app.bean(EntityManagerFactory.class))
                        .persist(new Entry(text));
    }

    private HibernatePropertiesCustomizer hibernate(boolean bySchema) {
        Object connections = new AbstractDataSourceBasedMultiTenantConnectionProviderImpl<String>() {
            @Override
            protected DataSource selectAnyDataSource() {
                return pools.get("main");
            }

            @Override
            protected DataSource selectDataSource(String tenant) {
                return pools.get(bySchema ? "main" : tenant);
            }

            @Override
            public Connection getConnection(String tenant) throws SQLException {
                Connection connection = super.getConnection(tenant);
                connection.setSchema(bySchema && !tenant.equals("main") ? tenant : "public");
                connection.commit();
                return connection;
            }
        };
        Object resolver = new CurrentTenantIdentifierResolver<String>() {
            @Override
            public String resolveCurrentTenantIdentifier() {
                return tenancy.current();
            }

            @Override
            public boolean validateExistingCurrentSessions() {
                return false;
            }
        };
        return new HibernatePropertiesCustomizer() {
            @Override
            public void customize(Map<String, Object> settings) {
                settings.put(AvailableSettings.MULTI_TENANT_CONNECTION_PROVIDER, connections);
                settings.put(AvailableSettings.MULTI_TENANT_IDENTIFIER_RESOLVER, resolver);
            }
        };
    }

    private void inTransaction(String tenant, Runnable work) {
        tenancy.as(
                tenant,
                () -> app.transactions().execute(any -> {
                    work.run();
                    return null;
                }));
    }

    private List<String> read(String tenant, String query) {
        return tables.get(tenant).apply(query);
    }
}
