package dev.rowcall.forward;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.harness.App;
import dev.rowcall.harness.Broker;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.KafkaBroker;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.RabbitBroker;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One story for each broker, since a broker takes long to start. */
@Tag("slow")
class OutboxTest extends DatabaseTest {
    private static final JobOptions PLAIN = JobOptions.defaults();

    record Order(int number, String note) {}

    @ParameterizedTest
    @ValueSource(strings = {"kafka", "amqp"})
    void jobsReachTheBrokerInOrderAndOnlyWhatItRefusesFails(String kind, @TempDir Path directory) throws Exception {
        try (Broker broker = kind.equals("kafka") ? new KafkaBroker(directory) : new RabbitBroker(directory)) {
            String orders = broker.create("orders");
            App app = start(
                    LeanApplication.class,
                    broker.template(),
                    QUICK_RETRIES,
                    "rowcall.defaults.max-attempts=1",
                    "rowcall.defaults.max-backoff=200ms",
                    "rowcall.queues.out.forward-to=" + orders,
                    "rowcall.queues.late.forward-to=" + broker.create("late"),
                    "rowcall.queues.astray.forward-to=" + orders.replace("orders", "nowhere"),
                    "rowcall.queues.lost.forward-to=" + (kind.equals("kafka") ? "kafka:.." : "amqp:nowhere"));
            List<Long> unroutable = Stream.of("astray", "lost")
                    .flatMap(queue -> app.jobs().enqueueAll(queue, numbers(3)).stream())
                    .toList();

            eachKeyKeepsItsOrderPastAnOversizedJob(app, broker);
            unroutable.forEach(id -> assertThat(
                            app.awaitJob(id, JobStatus.FAILED).lastError().orElseThrow())
                    .containsPattern("'(nowhere|\\.\\.)'|NO_ROUTE"));
            anOutageFailsNothing(app, broker);
            app.close();
        }
    }

    private void eachKeyKeepsItsOrderPastAnOversizedJob(App app, Broker broker) throws Exception {
        app.transactions().executeWithoutResult(transaction -> {
            app.jobs().enqueue("out", new Order(-1, "rolled back"));
            transaction.setRollbackOnly();
        });
        List<Long> ids = app.jobs()
                .enqueueEach(
                        "out",
                        numbers(100).stream()
                                .map(number -> new Order(number, number == 13 ? "x".repeat(200_000) : "Zoë"))
                                .toList(),
                        order -> PLAIN.withOrderKey("key-" + order.number() % 10)
                                .withHeader("request", "r" + order.number()));

        assertThat(app.awaitJob(ids.get(13), JobStatus.FAILED).lastError().orElseThrow())
                .containsPattern("RecordTooLarge|larger than");
        eventually(
                () -> assertThat(jobsIn("DONE")).as("all but those behind it").isEqualTo(91));
        app.jobs().cancel(ids.get(13));
        eventually(() -> assertThat(jobsIn("DONE")).isEqualTo(99));

        List<Broker.Received> received =
                broker.read("orders").stream().distinct().toList();
        assertThat(received).extracting(Broker.Received::id).hasSize(99).doesNotHaveDuplicates();
        assertThat(received)
                .filteredOn(message -> message.key().equals("key-3"))
                .extracting(message -> message.headers().get("request") + message.body())
                .containsExactlyElementsOf(Stream.of(3, 23, 33, 43, 53, 63, 73, 83, 93)
                        .map("r%1$d{\"number\":%1$d,\"note\":\"Zoë\"}"::formatted)
                        .toList());
    }

    private void anOutageFailsNothing(App app, Broker broker) throws Exception {
        broker.kill();
        List<Long> ids = app.jobs().enqueueEach("late", numbers(6), number -> PLAIN.withOrderKey("key-" + number % 2));
        eventually(
                () -> assertThat(app.bean(JobAdmin.class).openCircuits("late")).hasSize(1));
        assertThat(jobsIn("DONE")).isEqualTo(99);

        broker.start();

        ids.forEach(id -> app.awaitJob(id, JobStatus.DONE));
        assertThat(broker.read("late").stream().distinct())
                .filteredOn(message -> message.key().equals("key-1"))
                .extracting(Broker.Received::body)
                .containsExactly("1", "3", "5");
        assertThat(broker.read("orders").stream().distinct())
                .as("what it had confirmed")
                .hasSize(99);
    }
}
