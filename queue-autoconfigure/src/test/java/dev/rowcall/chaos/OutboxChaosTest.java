package dev.rowcall.chaos;

import static dev.rowcall.testsupport.Eventually.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.Broker;
import dev.rowcall.harness.KafkaBroker;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.RabbitBroker;
import dev.rowcall.testsupport.Background;
import dev.rowcall.testsupport.DatabaseServer;
import dev.rowcall.testsupport.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Three nodes forward ordered jobs while faults strike them, their database and their broker. */
@Timeout(value = 2, unit = TimeUnit.HOURS)
@Tag("long")
class OutboxChaosTest {
    private static final long SEED = Long.getLong("chaos.seed", 1);
    private static final int JOBS = Integer.getInteger("chaos.jobs", 12_000);
    private static final int ROUNDS = Math.max(1, Integer.getInteger("chaos.faults", 0) / Fault.Kind.values().length);
    private static final int KEYS = 1_000;
    private static final int PER_TRANSACTION = 250;

    private final Random random = new Random(SEED);
    private int next;

    /** A node, with the template for the broker on a port. */
    static class Node {
        public static void main(String[] arguments) {
            LeanApplication.run(Node.class, arguments);
        }

        @Bean
        Object template(Environment settings) {
            int port = settings.getRequiredProperty("broker.port", Integer.class);
            return settings.getProperty("rowcall.queues.out.forward-to").startsWith("kafka")
                    ? KafkaBroker.template(port)
                    : RabbitBroker.template(port);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"kafka", "amqp"})
    void noneIsLostOrOutOfOrderAndNoneComesFromARollback(String kind, @TempDir Path directory) throws Exception {
        try (DatabaseServer server = Product.POSTGRESQL.newServer();
                Broker broker = kind.equals("kafka") ? new KafkaBroker(directory) : new RabbitBroker(directory)) {
            TestDatabase database = server.newDatabase();
            database.jdbc().execute("create table committed (first int)");
            int faults = Fault.Kind.values().length;
            try (App app = new App(
                            database.url(),
                            "rowcall.worker.enabled=false",
                            "spring.datasource.hikari.connection-timeout=500",
                            App.PATIENT_START);
                    Cluster cluster = new Cluster(
                            server,
                            database,
                            directory,
                            Node.class,
                            "broker.port=" + broker.port(),
                            "rowcall.queues.out.forward-to=" + broker.create("orders"))) {
                Runnable producer = () -> produce(app, JOBS / ROUNDS / (faults + 1) + 1);
                for (int round = 0; round < ROUNDS; round++) {
                    cluster.strikeWhile(producer, faults, random);
                    killDuring(producer, broker, database);
                }
                cluster.awaitDrained(() -> {});
            }
            Set<Integer> committed = database.jdbc().queryForList("select first from committed", Integer.class).stream()
                    .flatMap(first ->
                            IntStream.range(first, first + PER_TRANSACTION).boxed())
                    .collect(Collectors.toSet());
            judge(kind, committed, broker.read("orders"));
        }
    }

    private static void judge(String kind, Set<Integer> committed, List<Broker.Received> received) {
        OutboxChecker checker = new OutboxChecker(committed);
        List<String> wrong = checker.check(received);
        System.out.printf(
                "Chaos on %s with seed %d: %d jobs, %d repeats, %d wrong%n",
                kind, SEED, committed.size(), received.size() - committed.size(), wrong.size());
        assertThat(wrong.stream().limit(10)).isEmpty();
        assertThat(committed).hasSizeGreaterThanOrEqualTo(JOBS);

        List<Broker.Received> spoiled =
                new ArrayList<>(received.stream().distinct().toList());
        spoiled.add(spoiled.remove(0));
        spoiled.set(0, new Broker.Received("another", "another", Map.of(), "-1"));
        assertThat(checker.check(spoiled))
                .as("with one late, one lost and one from nowhere")
                .hasSize(3);
    }

    /** It is killed while messages are on their way. */
    private static void killDuring(Runnable producer, Broker broker, TestDatabase database) throws Exception {
        CompletableFuture<Void> producing = Background.elsewhere(producer);
        upTo(Duration.ofMinutes(3))
                .until(() -> database.number("select count(*) from rowcall_job where status = 'PROCESSING'") > 0
                        || producing.isDone());
        broker.kill();
        broker.start();
        producing.join();
    }

    /** The table says what was committed, so a commit that is in doubt does no harm. */
    private void produce(App app, int jobs) {
        for (int committed = 0; committed < jobs; ) {
            boolean rollsBack = next / PER_TRANSACTION % 8 == 7;
            Cluster.untilCommitted(app, transaction -> {
                List<Integer> numbers =
                        IntStream.range(next, next += PER_TRANSACTION).boxed().toList();
                app.jobs()
                        .enqueueEach(
                                "out", numbers, number -> JobOptions.defaults().withOrderKey("key-" + number % KEYS));
                app.jdbc().update("insert into committed values (?)", numbers.get(0));
                if (rollsBack) {
                    transaction.setRollbackOnly();
                }
            });
            committed += rollsBack ? 0 : PER_TRANSACTION;
        }
    }
}
