package dev.rowcall.benchmarks;

import dev.rowcall.benchmarks.node.OutboxNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.springframework.kafka.test.EmbeddedKafkaBroker;
import org.springframework.kafka.test.EmbeddedKafkaKraftBroker;
import org.springframework.util.Assert;

/** From the first event's publishing until the database knows that Kafka has the last. */
final class Outboxes {
    private static final int PARTITIONS = 4;

    private Outboxes() {}

    static void run(Bench bench) throws Exception {
        EmbeddedKafkaBroker kafka = new EmbeddedKafkaKraftBroker(1, PARTITIONS, OutboxNode.TOPIC);
        kafka.afterPropertiesSet();
        try {
            for (Entrant entrant : List.of(Entrant.ROWCALL, Entrant.MODULITH)) {
                publish(bench, kafka, entrant, 1_000, bench.jobs(40_000));
                // Only so does Modulith send one at a time. It then has nothing to linger for.
                publish(
                        bench,
                        kafka,
                        entrant,
                        1,
                        bench.jobs(6_000),
                        "spring.modulith.events.externalization.serialize-externalization=true",
                        "spring.kafka.producer.properties.linger.ms=0");
            }
        } finally {
            kafka.destroy();
        }
    }

    private static void publish(
            Bench bench, EmbeddedKafkaBroker kafka, Entrant entrant, int keys, int events, String... settings)
            throws Exception {
        bench.trial(entrant, trial -> {
            NodeProcess node = trial.addWorkers(
                    1,
                    Trial.THREADS,
                    Stream.concat(
                                    Stream.of(settings),
                                    Stream.of(
                                            OutboxNode.OUTBOX,
                                            "spring.kafka.bootstrap-servers=" + kafka.getBrokersAsString()))
                            .toArray(String[]::new));
            long before = records(kafka);
            double rate = 0;
            // The first is the warm-up.
            for (int run = 0; run < 2; run++) {
                trial.settleDatabase();
                long start = System.nanoTime();
                node.ask("publish", trial.number(events), events, keys);
                Trial.await(
                        () -> trial.jdbc()
                                .queryForList(unfinished(entrant) + " limit 1")
                                .isEmpty(),
                        50);
                rate = Trial.perSecond(events, System.nanoTime() - start);
            }
            long sent = records(kafka) - before;
            Assert.state(sent == 2L * events, () -> "Kafka has %d records for %d events".formatted(sent, 2 * events));
            bench.results().add("outbox-" + keys, entrant.title, rate);
        });
    }

    private static String unfinished(Entrant entrant) {
        return entrant.unfinished
                + (entrant.isRowcall() ? " union all select 1 from rowcall_job where status = 'WAITING'" : "");
    }

    private static long records(EmbeddedKafkaBroker kafka) throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka.getBrokersAsString()))) {
            return admin
                    .listOffsets(IntStream.range(0, PARTITIONS)
                            .boxed()
                            .collect(Collectors.toMap(
                                    number -> new TopicPartition(OutboxNode.TOPIC, number),
                                    number -> OffsetSpec.latest())))
                    .all()
                    .get()
                    .values()
                    .stream()
                    .mapToLong(ListOffsetsResult.ListOffsetsResultInfo::offset)
                    .sum();
        }
    }
}
