package dev.rowcall.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/** A contender's process, and the line to it. {@link NodeMain} lists the commands. */
final class NodeProcess implements AutoCloseable {

    private final Process process;
    private final PrintWriter commands;
    private final BufferedReader replies;

    NodeProcess(Process process) {
        this.process = process;
        this.commands = new PrintWriter(process.outputWriter(StandardCharsets.UTF_8), true);
        this.replies = process.inputReader(StandardCharsets.UTF_8);
    }

    void awaitReady() {
        // The JVM may print first, as it does when it starts a flight recording.
        String line = reply();
        while (!line.equals("ready")) {
            line = reply();
        }
    }

    String ask(Object... words) {
        commands.println(Stream.of(words).map(Object::toString).collect(Collectors.joining(" ")));
        return reply();
    }

    /** When each job was sent or started here, by its number, since {@code record}. */
    Map<Integer, Long> times() {
        return Stream.of(ask("times").split(" ", -1))
                .map(pair -> pair.split(":", 2))
                .collect(Collectors.toMap(pair -> Integer.valueOf(pair[0]), pair -> Long.valueOf(pair[1])));
    }

    @Override
    public void close() {
        commands.close();
        process.onExit().completeOnTimeout(process, 20, TimeUnit.SECONDS).join().destroyForcibly();
    }

    private String reply() {
        try {
            String line = replies.readLine();
            Assert.state(line != null, "A node has ended. See nodes.log beside the results");
            return line;
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
