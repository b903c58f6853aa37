package dev.rowcall.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Statements;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.engine.spi.TransactionCompletionCallbacks.BeforeCompletionCallback;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.orm.jpa.EntityManagerFactoryUtils;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** A transactional listener's completion takes its commit along, unless something else is still to happen in the transaction. */
class CompletionTest extends DatabaseTest {

    private static final ListenerOptions TRANSACTIONAL =
            ListenerOptions.defaults().withTransactional(true).withMaxAttempts(1);

    enum Veto {
        SPRING,
        HIBERNATE_ACTION,
        HIBERNATE_SYNCHRONIZATION
    }

    @BeforeEach
    void createLedger() {
        database.jdbc().execute("create table ledger (number int)");
    }

    @Test
    void theyAreOneStatementWithTheCommit() {
        Statements statements = new Statements();
        App app = startStepped(statements);
        app.listeners()
                .register(
                        "work",
                        Integer.class,
                        TRANSACTIONAL,
                        (number, job) -> app.jdbc().update("insert into ledger values (?)", number));

        List<String> sent = statements.during(() -> run(app, JobStatus.DONE));

        assertThat(sent)
                .filteredOn(statement -> statement.contains("status = 'DONE', turn"))
                .singleElement()
                .asString()
                .endsWith(";commit");
        assertThat(database.number("select count(*) from ledger")).isOne();
    }

    @Test
    void aListenerThatHasLostItsClaimCommitsNothing() {
        App app = startStepped();
        app.listeners().register("work", Integer.class, TRANSACTIONAL, (number, job) -> {
            app.jdbc().update("insert into ledger values (?)", number);
            database.jdbc().update("update rowcall_job set status = 'CANCELLED', lease_id = null");
        });

        run(app, JobStatus.CANCELLED);

        assertThat(database.number("select count(*) from ledger")).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void whatRunsJustBeforeTheCommitCanStillStopIt(Veto veto) {
        App app = startStepped();
        Runnable refuse = () -> {
            throw new IllegalStateException("Vetoed");
        };
        app.listeners().register("work", Integer.class, TRANSACTIONAL, (number, job) -> {
            app.jdbc().update("insert into ledger values (?)", number);
            SessionImplementor session = EntityManagerFactoryUtils.getTransactionalEntityManager(
                            app.bean(EntityManagerFactory.class))
                    .unwrap(SessionImplementor.class);
            switch (veto) {
                case SPRING ->
                    TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                        @Override
                        public void beforeCommit(boolean readOnly) {
                            refuse.run();
                        }
                    });
                case HIBERNATE_ACTION ->
                    session.getTransactionCompletionCallbacks()
                            .registerCallback((BeforeCompletionCallback) same -> refuse.run());
                default -> session.getTransaction().runBeforeCompletion(refuse);
            }
        });

        assertThat(run(app, JobStatus.FAILED).lastError()).get().asString().contains("Vetoed");
        assertThat(database.number("select count(*) from ledger")).isZero();
    }

    private JobInfo run(App app, JobStatus status) {
        long id = app.jobs().enqueue("work", 1);
        clock.until(() -> assertThat(app.job(id).status()).isEqualTo(status));
        return app.job(id);
    }
}
