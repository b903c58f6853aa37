package dev.rowcall.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.rowcall.JobQueue;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Log;
import dev.rowcall.harness.Rows;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.event.TransactionalEventListener;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Unusual transactions around an enqueue, under a JPA transaction manager and under a JDBC one. */
@ParameterizedClass
@ValueSource(booleans = {true, false})
@Tag("slow")
class TransactionFaultsTest extends DatabaseTest {

    private final App app;

    static class JdbcTransactions {
        @Bean
        PlatformTransactionManager transactionManager(DataSource dataSource) {
            return new JdbcTransactionManager(dataSource);
        }
    }

    static class AfterCommit {
        @Autowired
        JobQueue jobs;

        @TransactionalEventListener
        void enqueue(AtomicLong id) {
            id.set(jobs.enqueue("work", 1));
        }
    }

    TransactionFaultsTest(boolean jpa) {
        app = start(
                AfterCommit.class,
                jpa ? new String[0] : JdbcTransactions.class,
                "spring.datasource.hikari.auto-commit=false",
                "spring.datasource.hikari.transaction-isolation=TRANSACTION_SERIALIZABLE",
                "rowcall.defaults.max-attempts=1");
    }

    @Test
    void withAutoCommitOffAnEnqueueFollowsTheCallersTransactionOrCommitsItself() {
        app.jobs().enqueue("work", "alone");
        app.transactions().executeWithoutResult(transaction -> app.jobs().enqueue("work", "committed"));
        app.transactions().executeWithoutResult(transaction -> {
            app.jobs().enqueue("work", "rolled back");
            transaction.setRollbackOnly();
        });
        TransactionTemplate none = app.transactions();
        none.setPropagationBehavior(TransactionDefinition.PROPAGATION_SUPPORTS);
        none.executeWithoutResult(transaction -> {
            app.jdbc().execute("select 1");
            app.jobs().enqueue("work", "in a scope with no transaction");
        });

        assertThat(database.texts("select payload::json #>> '{}' from rowcall_job order by id"))
                .containsExactly("alone", "committed", "in a scope with no transaction");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void underSerializableTheQueueRaisesNoSerializationError(boolean transactional) {
        Log log = closing(new Log()).attach();
        for (Rows rows : Rows.values()) {
            rows.listen(
                    app.listeners(), ListenerOptions.defaults().withTransactional(transactional), (number, job) -> {});
            rows.add(app, 500);
        }
        numbers(200).parallelStream()
                .forEach(number -> app.transactions()
                        .executeWithoutResult(transaction -> app.jobs().enqueue("work", number)));

        Rows.JOBS.awaitDone(database, 700);
        Rows.RECIPIENTS.awaitDone(database, 500);
        assertThat(log.warnings()).isEmpty();
    }

    @Test
    void anEnqueueAfterTheCommitIsStored() {
        AtomicLong fromCallback = new AtomicLong();
        AtomicLong fromEvent = new AtomicLong();

        app.transactions()
                .executeWithoutResult(transaction ->
                        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                            @Override
                            public void afterCommit() {
                                fromCallback.set(app.jobs().enqueue("work", 1));
                            }
                        }));
        app.transactions().executeWithoutResult(transaction -> app.context().publishEvent(fromEvent));

        assertThat(database.jdbc().queryForList("select id from rowcall_job", Long.class))
                .containsExactlyInAnyOrder(fromCallback.get(), fromEvent.get());
    }

    @Test
    void anEnqueueAfterAnotherDatabasesCommitDoesNotCommitTheOpenTransaction() {
        TransactionTemplate other = new TransactionTemplate(
                new JdbcTransactionManager(database.jdbc().getDataSource()));

        app.transactions().executeWithoutResult(outer -> {
            app.jobs().enqueue("work", 1);
            other.executeWithoutResult(inner -> app.context().publishEvent(new AtomicLong()));
            outer.setRollbackOnly();
        });

        assertThat(jobsIn("READY")).isZero();
    }

    @Test
    void anEnqueueInAReadOnlyTransactionIsRefusedAndLeavesItUsable() {
        TransactionTemplate readOnly = app.transactions();
        readOnly.setReadOnly(true);

        readOnly.executeWithoutResult(transaction -> {
            assertThatIllegalStateException()
                    .isThrownBy(() -> app.jobs().enqueue("work", 1))
                    .withMessageContaining("read-only");
            assertThat(app.jobs().find(1)).isEmpty();
        });
    }
}
