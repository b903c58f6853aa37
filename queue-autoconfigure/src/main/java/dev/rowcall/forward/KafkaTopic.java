package dev.rowcall.forward;

import dev.rowcall.task.Errors;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.core.ProducerFactory;

/**
 * Sends with a producer that is set up as the template's is, but for what the guarantees need. The template's own would write the JSON
 * through the application's serializer once more, and replace each job's trace with that of the batch.
 */
final class KafkaTopic implements Destination {
    private static final Duration FOR_METADATA = Duration.ofSeconds(5);
    private static final List<Class<?>> REFUSALS = List.of(
            RecordTooLargeException.class,
            InvalidRecordException.class,
            InvalidTopicException.class,
            UnknownTopicOrPartitionException.class);

    private final String topic;
    private final DefaultKafkaProducerFactory<String, String> producers;

    KafkaTopic(Object template, String topic) {
        ProducerFactory<?, ?> ofTheApplication = ((KafkaTemplate<?, ?>) template).getProducerFactory();
        Map<String, Object> settings = new HashMap<>(ofTheApplication.getConfigurationProperties());
        settings.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
        settings.computeIfPresent(ProducerConfig.CLIENT_ID_CONFIG, (key, id) -> id + "-" + topic);
        settings.putAll(Map.of(
                ProducerConfig.ACKS_CONFIG,
                "all",
                ProducerConfig.LINGER_MS_CONFIG,
                0,
                ProducerConfig.MAX_BLOCK_MS_CONFIG,
                FOR_METADATA.toMillis(),
                ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG,
                (int) PATIENCE.toMillis() / 2,
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
                (int) PATIENCE.toMillis()));
        this.topic = topic;
        this.producers = new DefaultKafkaProducerFactory<>(settings, new StringSerializer(), new StringSerializer());
        producers.setPhysicalCloseTimeout(1);
    }

    @Override
    public void send(List<Message> messages) throws InterruptedException {
        try (Producer<String, String> producer = producers.createProducer()) {
            List<Future<?>> answers = new ArrayList<>();
            for (Message message : messages) {
                Future<?> last = answers.isEmpty() ? null : answers.get(answers.size() - 1);
                // Each further send would wait for the topic as long as that one has.
                answers.add(last != null && hasTimedOut(last) ? last : producer.send(record(message)));
            }
            for (int i = 0; i < answers.size(); i++) {
                Message message = messages.get(i);
                failure(answers.get(i)).ifPresent(error -> fail(message, error));
            }
        }
    }

    @Override
    public void close() {
        producers.destroy();
    }

    private ProducerRecord<String, String> record(Message message) {
        ProducerRecord<String, String> record =
                new ProducerRecord<>(topic, message.key().orElse(null), message.body());
        message.headers().forEach((name, value) -> record.headers().add(name, value.getBytes(StandardCharsets.UTF_8)));
        return record;
    }

    private void fail(Message message, Throwable error) {
        if (Errors.chain(error).anyMatch(cause -> REFUSALS.contains(cause.getClass()))) {
            message.refuse("Kafka does not take it for the topic '%s': %s".formatted(topic, error));
        } else {
            message.failForNow(error);
        }
    }

    private static boolean hasTimedOut(Future<?> answer) throws InterruptedException {
        return answer.isDone()
                && failure(answer)
                        .filter(org.apache.kafka.common.errors.TimeoutException.class::isInstance)
                        .isPresent();
    }

    /** The producer answers within its delivery timeout. */
    private static Optional<Throwable> failure(Future<?> answer) throws InterruptedException {
        try {
            answer.get();
            return Optional.empty();
        } catch (ExecutionException failed) {
            return Optional.of(Objects.requireNonNullElse(failed.getCause(), failed));
        }
    }
}
