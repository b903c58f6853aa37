package dev.rowcall.harness;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import dev.rowcall.testsupport.Eventually;
import dev.rowcall.testsupport.Ports;
import dev.rowcall.testsupport.Programs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitTemplate;

/** One RabbitMQ server. */
public final class RabbitBroker implements Broker {
    private final int port = Ports.next();
    private final ProcessBuilder command;
    private final ProcessBuilder portMapper;
    private final List<Process> processes = new ArrayList<>();

    public RabbitBroker(Path directory) throws Exception {
        // Packages link a wrapper, which has folders and a user of its own.
        Path server = Path.of(Programs.require("rabbitmq-server")).toRealPath();
        Files.writeString(
                directory.resolve("rabbitmq.conf"),
                "listeners.tcp.1 = 127.0.0.1:%d\nmax_message_size = 100000\ndistribution.listener.interface = 127.0.0.1\n"
                        .formatted(port));
        command = new ProcessBuilder(server.resolveSibling("rabbitmq-server").toString())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("rabbitmq.out").toFile());
        portMapper = new ProcessBuilder("sh", "-c", "exec epmd");
        Map<String, String> environment = Map.of(
                "PATH",
                        server.getParent() + ":"
                                + server.resolve("../../../../bin").normalize() + ":" + System.getenv("PATH"),
                "HOME", directory.toString(),
                "ERL_EPMD_ADDRESS", "127.0.0.1",
                "ERL_EPMD_PORT", Integer.toString(Ports.next()),
                "RABBITMQ_DIST_PORT", Integer.toString(Ports.next()),
                "RABBITMQ_NODENAME", "rabbit@localhost",
                "RABBITMQ_CONFIG_FILE", directory.resolve("rabbitmq.conf").toString(),
                "RABBITMQ_MNESIA_BASE", directory.resolve("rabbitmq").toString(),
                "RABBITMQ_LOG_BASE", directory.toString(),
                "RABBITMQ_ENABLED_PLUGINS_FILE", directory.resolve("plugins").toString());
        Stream.of(command, portMapper).forEach(each -> each.environment().putAll(environment));
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
        start();
    }

    public static RabbitTemplate template(int port) {
        return new RabbitTemplate(new CachingConnectionFactory("127.0.0.1", port));
    }

    @Override
    public Object template() {
        return template(port);
    }

    @Override
    public String create(String name) throws Exception {
        try (com.rabbitmq.client.Connection connection = connect()) {
            Channel channel = connection.createChannel();
            channel.queueDeclare(name, true, false, false, Map.of());
            channel.queueBind(name, "amq.direct", name);
        }
        return "amqp:amq.direct/" + name;
    }

    /** They go back to the queue as the connection closes. */
    @Override
    public List<Received> read(String name) throws Exception {
        List<Received> all = new ArrayList<>();
        try (com.rabbitmq.client.Connection connection = connect()) {
            Channel channel = connection.createChannel();
            for (GetResponse next = channel.basicGet(name, false); next != null; next = channel.basicGet(name, false)) {
                Map<String, String> headers = new HashMap<>();
                next.getProps().getHeaders().forEach((header, value) -> headers.put(header, value.toString()));
                all.add(new Received(
                        next.getProps().getMessageId(),
                        headers.get("rowcall-order-key"),
                        headers,
                        new String(next.getBody(), StandardCharsets.UTF_8)));
            }
        }
        return all;
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public void kill() {
        List<ProcessHandle> all = processes.stream()
                .flatMap(process -> Stream.concat(process.descendants(), Stream.of(process.toHandle())))
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        processes.forEach(process -> process.onExit().join());
        processes.clear();
    }

    /** With a port mapper of its own, since the server would leave one running. */
    @Override
    public void start() throws IOException {
        processes.add(portMapper.start());
        processes.add(command.start());
        Eventually.upTo(Eventually.PATIENCE.multipliedBy(2)).ignoreExceptions().until(() -> {
            connect().close();
            return true;
        });
    }

    private com.rabbitmq.client.Connection connect() throws IOException, TimeoutException {
        ConnectionFactory connections = new ConnectionFactory();
        connections.setHost("127.0.0.1");
        connections.setPort(port);
        connections.setAutomaticRecoveryEnabled(false);
        return connections.newConnection();
    }
}
