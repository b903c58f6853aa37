package dev.rowcall.faults;

import static dev.rowcall.testsupport.Eventually.upTo;

import dev.rowcall.JobContext;
import dev.rowcall.ListenerOptions;
import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueListenerRegistry;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.ChildJvm;
import dev.rowcall.testsupport.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * A node for a child process. It prints "ran" and the number of each row that it starts, and treats the row numbered
 * {@code script.row} as {@code script.act} says. It stays up until it is stopped.
 */
class ScriptedNode implements SmartInitializingSingleton {

    enum Act {
        /** Takes 1 ms like every other row. */
        NOTHING,
        /** Goes on until the table {@code go_on} has a row. */
        LINGER,
        /** Stops the whole process with SIGSTOP, then waits to be told that its attempt is over, and fails. */
        FREEZE,
        HALT,
        /** Stores a checkpoint, and halts the JVM. */
        CHECKPOINT_AND_HALT,
        /** In a transactional listener: stops the whole process between the job's completion and the commit. */
        FREEZE_BEFORE_COMMIT,
        /** In a transactional listener: writes, then halts the JVM. */
        HALT_BEFORE_COMMIT,
        /** In a transactional listener: halts the JVM right after the commit. */
        HALT_AFTER_COMMIT
    }

    @Autowired
    QueueListenerRegistry listeners;

    @Autowired
    JdbcTemplate jdbc;

    @Value("${script.tables:}")
    List<Rows> tables;

    @Value("${script.act:NOTHING}")
    Act act;

    @Value("${script.row:0}")
    int row;

    public static void main(String[] arguments) {
        System.out.println("The clock says " + System.currentTimeMillis());
        LeanApplication.run(ScriptedNode.class, arguments);
    }

    static ChildJvm start(TestDatabase database, String... properties) {
        return new ChildJvm(ScriptedNode.class, arguments(database, properties));
    }

    static List<String> arguments(TestDatabase database, String... properties) {
        return Stream.concat(
                        Stream.of("spring.datasource.url=" + database.url(), "rowcall.lease=2s", "rowcall.node=child"),
                        Stream.of(properties))
                .toList();
    }

    @Override
    public void afterSingletonsInstantiated() {
        ListenerOptions options =
                ListenerOptions.defaults().withTransactional(act.name().endsWith("_COMMIT"));
        tables.forEach(rows -> rows.listen(listeners, options, this::run));
    }

    private void run(int number, JobContext job) throws Exception {
        System.out.println("ran " + number);
        switch (number == row ? act : Act.NOTHING) {
            case NOTHING -> Thread.sleep(1);
            case LINGER ->
                upTo(Duration.ofMinutes(5))
                        .pollInSameThread()
                        .until(() -> jdbc.queryForObject("select count(*) > 0 from go_on", Boolean.class));
            case FREEZE -> freeze(job);
            case HALT -> Runtime.getRuntime().halt(9);
            case CHECKPOINT_AND_HALT -> {
                job.checkpoint(42);
                Runtime.getRuntime().halt(9);
            }
            case FREEZE_BEFORE_COMMIT ->
                TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void beforeCommit(boolean readOnly) {
                        System.out.println("about to commit");
                        freeze(job);
                    }
                });
            case HALT_BEFORE_COMMIT -> {
                jdbc.update("insert into ledger values (?)", number);
                Runtime.getRuntime().halt(9);
            }
            case HALT_AFTER_COMMIT -> {
                jdbc.update("insert into ledger values (?)", number);
                TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void afterCommit() {
                        Runtime.getRuntime().halt(9);
                    }
                });
            }
        }
    }

    private static void freeze(JobContext job) {
        try {
            new ProcessBuilder(
                            "sh", "-c", "kill -STOP " + ProcessHandle.current().pid())
                    .start();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        while (!job.isStopRequested()) {
            LockSupport.parkNanos(1_000_000);
        }
        System.out.println("told, and interrupted: " + Thread.interrupted());
        throw new NonRetryableException("A late failure");
    }
}
