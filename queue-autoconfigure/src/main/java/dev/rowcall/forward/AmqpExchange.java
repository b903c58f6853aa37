package dev.rowcall.forward;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import dev.rowcall.task.Errors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.rabbit.core.RabbitTemplate;

/**
 * Publishes on the template's connection. Each batch has a channel of its own, so it gets confirms and returns whatever the template is
 * set up for, and leaves the application's channels as they are.
 *
 * @param routingKey null for each message's own key
 */
record AmqpExchange(
        RabbitTemplate template, String exchange, @Nullable String routingKey) implements Destination {
    private static final int PERSISTENT = 2;

    /** No such exchange, and a message that is too large or otherwise unfit. */
    private static final Set<Integer> REFUSALS = Set.of(AMQP.NOT_FOUND, AMQP.PRECONDITION_FAILED);

    static Destination of(Object template, String address) {
        String[] parts = address.split("/", 2);
        return new AmqpExchange((RabbitTemplate) template, parts[0], parts.length == 2 ? parts[1] : null);
    }

    @Override
    public void send(List<Message> messages) throws IOException, InterruptedException, TimeoutException {
        Optional<String> refusal = publish(messages);
        if (refusal.isPresent() && messages.size() == 1) {
            messages.get(0)
                    .refuse("RabbitMQ does not take it for the exchange '%s': %s".formatted(exchange, refusal.get()));
        } else if (refusal.isPresent()) {
            // The broker closes the channel, and does not say for which.
            for (Message message : messages) {
                send(List.of(message));
            }
        }
    }

    /** Returns why the broker or the client has refused one of them. */
    private Optional<String> publish(List<Message> messages)
            throws IOException, InterruptedException, TimeoutException {
        Channel channel = Objects.requireNonNull(
                template.execute(cached -> cached.getConnection().createChannel()),
                "The connection has no channel left");
        try {
            Map<String, String> returned = new ConcurrentHashMap<>();
            channel.addReturnListener(back -> returned.put(back.getProperties().getMessageId(), back.getReplyText()));
            // The wait for the confirms can end a moment before its own answer knows of a rejection.
            AtomicBoolean rejected = new AtomicBoolean();
            channel.addConfirmListener((tag, many) -> {}, (tag, many) -> rejected.set(true));
            channel.confirmSelect();
            for (Message message : messages) {
                channel.basicPublish(
                        exchange,
                        keyOf(message),
                        true,
                        properties(message),
                        message.body().getBytes(StandardCharsets.UTF_8));
            }
            if (!channel.waitForConfirms(PATIENCE.toMillis()) || rejected.get()) {
                throw new IOException("RabbitMQ has rejected a message, as it does when a queue is full");
            }
            // A return comes before its confirm.
            messages.stream()
                    .filter(message -> returned.containsKey(message.id()))
                    .forEach(message -> message.refuse("The exchange '%s' has no queue for its routing key: %s"
                            .formatted(exchange, returned.get(message.id()))));
            return Optional.empty();
        } catch (ShutdownSignalException closed) {
            if (closed.getReason() instanceof AMQP.Channel.Close close && REFUSALS.contains(close.getReplyCode())) {
                return Optional.of(close.getReplyText());
            }
            throw closed;
        } catch (IllegalArgumentException keyOrHeadersTooLong) {
            return Optional.of(Errors.words(keyOrHeadersTooLong));
        } finally {
            channel.abort();
        }
    }

    private String keyOf(Message message) {
        return routingKey != null ? routingKey : message.key().orElse("");
    }

    private static AMQP.BasicProperties properties(Message message) {
        return new AMQP.BasicProperties.Builder()
                .messageId(message.id())
                .contentType("application/json")
                .contentEncoding("UTF-8")
                .deliveryMode(PERSISTENT)
                .headers(new HashMap<>(message.headers()))
                .build();
    }
}
