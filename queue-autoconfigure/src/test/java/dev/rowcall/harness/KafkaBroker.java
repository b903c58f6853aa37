package dev.rowcall.harness;

import dev.rowcall.testsupport.ChildJvm;
import dev.rowcall.testsupport.Eventually;
import dev.rowcall.testsupport.Ports;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.metadata.storage.Formatter;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.support.serializer.JacksonJsonSerializer;

/** One Kafka server, from its Maven artifacts. */
public final class KafkaBroker implements Broker {
    private static final int PARTITIONS = 4;
    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=1
            listeners=PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d
            controller.listener.names=CONTROLLER
            controller.quorum.voters=1@127.0.0.1:%2$d
            log.dirs=%3$s
            auto.create.topics.enable=false
            log.cleaner.dedupe.buffer.size=2097152
            broker.heartbeat.interval.ms=500
            broker.session.timeout.ms=4000
            """;

    private final int port = Ports.next();
    private final Path settings;
    private ChildJvm process;

    public KafkaBroker(Path directory) throws Exception {
        String data = directory.resolve("kafka").toString();
        settings =
                Files.writeString(directory.resolve("kafka.properties"), SETTINGS.formatted(port, Ports.next(), data));
        new Formatter()
                .setPrintStream(System.out)
                .setNodeId(1)
                .setClusterId("cm93Y2FsbC10ZXN0cy0wMQ")
                .addDirectory(data)
                .setMetadataLogDirectory(data)
                .setControllerListenerName("CONTROLLER")
                .run();
        start();
    }

    /** The server's own main method, with no debug log. */
    public static void main(String[] arguments) {
        ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger("ROOT")).setLevel(ch.qos.logback.classic.Level.WARN);
        kafka.Kafka.main(new String[] {System.getProperty("settings")});
    }

    public static KafkaTemplate<String, Object> template(int port) {
        return new KafkaTemplate<>(new DefaultKafkaProducerFactory<>(
                Map.of("bootstrap.servers", "127.0.0.1:" + port, "acks", "0"),
                new StringSerializer(),
                new JacksonJsonSerializer<>()));
    }

    @Override
    public Object template() {
        return template(port);
    }

    @Override
    public String create(String name) throws Exception {
        try (Admin admin = Admin.create(client())) {
            admin.createTopics(List.of(
                            new NewTopic(name, PARTITIONS, (short) 1).configs(Map.of("max.message.bytes", "100000"))))
                    .all()
                    .get();
        }
        return "kafka:" + name;
    }

    @Override
    public List<Received> read(String name) {
        try (KafkaConsumer<String, String> consumer =
                new KafkaConsumer<>(client(), new StringDeserializer(), new StringDeserializer())) {
            List<TopicPartition> partitions = IntStream.range(0, PARTITIONS)
                    .mapToObj(number -> new TopicPartition(name, number))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<Received> all = new ArrayList<>();
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> all.add(received(record)));
            }
            return all;
        }
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public void kill() {
        process.kill();
    }

    @Override
    public void start() throws Exception {
        process = new ChildJvm(KafkaBroker.class, List.of("-Dsettings=" + settings));
        try (Admin admin = Admin.create(client())) {
            Eventually.upTo(Eventually.PATIENCE)
                    .until(() -> !admin.describeCluster().nodes().get().isEmpty());
        }
    }

    private Map<String, Object> client() {
        return Map.of("bootstrap.servers", "127.0.0.1:" + port, "fetch.max.wait.ms", "10");
    }

    private static Received received(ConsumerRecord<String, String> record) {
        Map<String, String> headers = new HashMap<>();
        record.headers()
                .forEach(header -> headers.put(header.key(), new String(header.value(), StandardCharsets.UTF_8)));
        return new Received(headers.get("rowcall-message-id"), record.key(), headers, record.value());
    }
}
