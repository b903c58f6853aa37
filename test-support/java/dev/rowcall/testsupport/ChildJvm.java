package dev.rowcall.testsupport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An application in a process of its own, on this JVM's class path. Its output goes to {@code target/children}. */
public final class ChildJvm implements AutoCloseable {

    private static final AtomicInteger SEQUENCE = new AtomicInteger();

    private final Process process;
    private final Path log;

    /** An argument that starts with a hyphen goes to the JVM. Any other is a Spring property. */
    public ChildJvm(Class<?> main, List<String> arguments) {
        this(List.of(), main, arguments);
    }

    /** Runs the JVM through a command such as {@code faketime}. */
    public ChildJvm(List<String> wrapper, Class<?> main, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path")));
        arguments.stream().filter(argument -> argument.startsWith("-")).forEach(command::add);
        command.add(main.getName());
        Map<String, String> properties = new LinkedHashMap<>();
        arguments.stream()
                .filter(argument -> !argument.startsWith("-"))
                .forEach(property -> properties.put(property.split("=")[0], "--" + property));
        command.addAll(properties.values());
        command.addAll(0, wrapper);
        try {
            log = Files.createDirectories(Path.of("target", "children"))
                    .resolve(main.getSimpleName() + "-"
                            + ProcessHandle.current().pid() + "-" + SEQUENCE.incrementAndGet() + ".log");
            process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    /** Waits for the pattern in the output, and returns the match. */
    public Matcher awaitOutput(String pattern) {
        Matcher matcher = Pattern.compile(pattern).matcher("");
        await().atMost(Duration.ofMinutes(2))
                .until(() -> !process.isAlive() || matcher.reset(output()).find());
        assertThat(matcher.reset(output()).find())
                .as("'%s' in:%n%s", pattern, output())
                .isTrue();
        return matcher;
    }

    public String output() {
        try {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** SIGTERM, without waiting for the end. */
    public void terminate() {
        process.destroy();
    }

    public void freeze() {
        signal("STOP");
    }

    public void thaw() {
        signal("CONT");
    }

    public int awaitExit() {
        await().atMost(Duration.ofMinutes(2)).until(() -> !process.isAlive());
        return process.exitValue();
    }

    /** SIGKILL. */
    public void kill() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        awaitExit();
    }

    @Override
    public void close() {
        kill();
    }

    private void signal(String name) {
        try {
            assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                            .start()
                            .waitFor())
                    .isZero();
        } catch (IOException | InterruptedException error) {
            throw new IllegalStateException(error);
        }
    }
}
