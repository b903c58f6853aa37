package dev.rowcall.application;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.TestDatabase;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.boot.model.naming.Identifier;
import org.hibernate.boot.model.naming.PhysicalNamingStrategyStandardImpl;
import org.hibernate.engine.jdbc.env.spi.JdbcEnvironment;
import org.hibernate.jpa.HibernatePersistenceConfiguration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.persistence.autoconfigure.EntityScan;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.orm.jpa.EntityManagerFactoryUtils;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Applications that set up JPA and their DataSources in their own way. */
@Tag("slow")
class OwnJpaTest extends DatabaseTest {

    @EntityScan(basePackageClasses = Newsletter.class)
    static class OwnEntities {}

    public static class Prefixing extends PhysicalNamingStrategyStandardImpl {
        @Override
        public Identifier toPhysicalTableName(Identifier name, JdbcEnvironment environment) {
            return Identifier.toIdentifier("app_" + name.getText());
        }

        @Override
        public Identifier toPhysicalColumnName(Identifier name, JdbcEnvironment environment) {
            return Identifier.toIdentifier("c_" + name.getText());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "validate", "update", "create", "create-drop"})
    void itsEntitiesNamingSchemaAndDdlDoNotMeetOurs(String ddlAuto) {
        database.jdbc().execute("create schema shop");
        Object[] own = {
            OwnEntities.class,
            "spring.jpa.hibernate.naming.physical-strategy=" + Prefixing.class.getName(),
            "spring.jpa.properties.hibernate.default_schema=shop",
            "spring.jpa.hibernate.ddl-auto=update"
        };
        try (App before = start(own)) {
            before.jobs().enqueue("work", 0);
        }
        own[3] = "spring.jpa.hibernate.ddl-auto=" + ddlAuto;

        try (App app = start(own)) {
            app.transactions().executeWithoutResult(transaction -> {
                entities(app).persist(new Newsletter());
                Stream.of(Rows.values()).forEach(rows -> rows.add(app, 1));
            });
            Stream.of(Rows.values()).forEach(rows -> rows.listen(app, (number, job) -> {}));

            Rows.JOBS.awaitDone(database, 2);
            Rows.RECIPIENTS.awaitDone(database, 1);
            assertThat(database.texts("select c_issuetitle from shop.app_magazine"))
                    .containsExactly("Winter");
        }
        assertThat(Rows.JOBS.done(database))
                .as("after the application has closed")
                .isEqualTo(2);
    }

    static class TwoDataSources {
        @Bean
        HikariDataSource orders(@Value("${spring.datasource.url}") String url) {
            return pool(url);
        }

        @Bean
        HikariDataSource reports(@Value("${reports.url}") String url) {
            return pool(url);
        }

        /** With no help from Spring, so that only the entity manager knows its connection. */
        @Bean
        EntityManagerFactory entityManagerFactory(DataSource orders) {
            return new HibernatePersistenceConfiguration("by-hand")
                    .managedClass(Newsletter.class)
                    .property("jakarta.persistence.nonJtaDataSource", orders)
                    .property("hibernate.hbm2ddl.auto", "update")
                    .createEntityManagerFactory();
        }

        @Bean
        PlatformTransactionManager ordersTransactions(EntityManagerFactory factory) {
            return new JpaTransactionManager(factory);
        }

        @Bean
        @ConditionalOnProperty(name = "reports.transactions", matchIfMissing = true)
        PlatformTransactionManager reportsTransactions(DataSource reports) {
            return new JdbcTransactionManager(reports);
        }

        private static HikariDataSource pool(String url) {
            HikariDataSource pool = new HikariDataSource();
            pool.setJdbcUrl(url);
            return pool;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders", "reports"})
    void theQueueCanBeOnEitherDataSourceAndFollowsItsTransactions(String name) {
        TestDatabase reports = closing(new TestDatabase());
        TestDatabase chosen = name.equals("orders") ? database : reports;
        App app = start(TwoDataSources.class, "reports.url=" + reports.url(), "rowcall.datasource.bean=" + name);
        TransactionTemplate transactions =
                new TransactionTemplate(app.context().getBean(name + "Transactions", PlatformTransactionManager.class));
        Rows.JOBS.listen(app.listeners(), ListenerOptions.defaults().withTransactional(true), (number, job) -> {});

        transactions.executeWithoutResult(transaction -> {
            app.jobs().enqueue("work", 1);
            transaction.setRollbackOnly();
        });
        transactions.executeWithoutResult(transaction -> app.jobs().enqueue("work", 2));

        Rows.JOBS.awaitDone(chosen, 1);
        assertThat(chosen.texts("select payload from rowcall_job")).containsExactly("2");
        app.awaitListening();
    }

    @Test
    void startUpSaysWhatIsMissing() {
        String reports = "reports.url=" + database.url();

        assertThat(startUpFailure(TwoDataSources.class, reports))
                .contains("rowcall.datasource.bean", "orders, reports");
        assertThat(startUpFailure(
                        TwoDataSources.class, reports, "rowcall.datasource.bean=reports", "reports.transactions=false"))
                .contains("Add a JdbcTransactionManager");
    }

    private static EntityManager entities(App app) {
        return EntityManagerFactoryUtils.getTransactionalEntityManager(app.bean(EntityManagerFactory.class));
    }
}
