package dev.rowcall.newsletter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rowcall.testsupport.Ports;
import dev.rowcall.testsupport.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.util.FileSystemUtils;

/** Debian's Postfix on loopback, in a directory of its own. It discards each mail, and logs whom it was for. */
final class Postfix implements AutoCloseable {

    private static final Pattern DELIVERED = Pattern.compile("to=<([^>]+)>.*status=sent");

    private static final String SERVICES = """
            127.0.0.1:%d inet n - n - - smtpd
            cleanup unix n - n - 0 cleanup
            qmgr unix n - n 300 1 qmgr
            rewrite unix - - n - - trivial-rewrite
            bounce unix - - n - 0 bounce
            defer unix - - n - 0 bounce
            trace unix - - n - 0 bounce
            proxymap unix - - n - - proxymap
            discard unix - - n - - discard
            anvil unix - - n - 1 anvil
            tlsmgr unix - - n 1000? 1 tlsmgr
            postlog unix-dgram n - n - 1 postlogd
            """;

    private static final String SETTINGS = """
            compatibility_level = 3.6
            queue_directory = %1$s/queue
            data_directory = %1$s/data
            maillog_file_prefixes = %1$s
            maillog_file = %1$s/log
            myhostname = relay.example
            inet_interfaces = loopback-only
            inet_protocols = ipv4
            mynetworks = 127.0.0.0/8
            mydestination =
            alias_maps =
            default_transport = discard
            smtpd_peername_lookup = no
            smtpd_error_sleep_time = 0
            in_flow_delay = 0
            """;

    private final String program = Programs.require("postfix");
    private final Path directory;
    private final int port;

    Postfix(String... settings) throws IOException {
        assumeTrue(System.getProperty("user.name").equals("root"), "Only root can start Postfix");
        port = Ports.next();
        directory = Files.createTempDirectory(
                "rowcall-postfix", PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-xr-x")));
        Files.createDirectory(directory.resolve("queue"));
        // A start logs each mail that a stop has left half written, and by then is no longer root.
        Files.setPosixFilePermissions(
                Files.createFile(directory.resolve("log")), PosixFilePermissions.fromString("rw-rw-rw-"));
        Files.writeString(directory.resolve("master.cf"), SERVICES.formatted(port));
        configure(settings);
        command("start");
    }

    String[] properties() {
        return new String[] {
            "spring.mail.host=localhost", "spring.mail.port=" + port, "rowcall.newsletter.from=news@example.com"
        };
    }

    /** Replaces the settings that it was started with. */
    void reload(String... settings) throws IOException {
        configure(settings);
        command("reload");
    }

    /** Its master's end is not enough: a start checks the queue, and fails if an old process changes that meanwhile. */
    void stop() throws IOException {
        long master = Long.parseLong(
                Files.readString(directory.resolve("queue/pid/master.pid")).strip());
        List<ProcessHandle> processes =
                ProcessHandle.of(master).orElseThrow().descendants().toList();
        command("stop");
        processes.forEach(ProcessHandle::destroyForcibly);
    }

    void command(String name) throws IOException {
        Process process = new ProcessBuilder(program, "-c", directory.toString(), name)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        directory.resolve("output").toFile()))
                .start();
        assertThat(process.onExit().join().exitValue())
                .as("postfix %s: %s%s", name, Files.readString(directory.resolve("output")), log())
                .isZero();
    }

    List<String> delivered() throws IOException {
        return DELIVERED.matcher(log()).results().map(line -> line.group(1)).toList();
    }

    String log() throws IOException {
        return Files.readString(directory.resolve("log"));
    }

    @Override
    public void close() throws IOException {
        stop();
        FileSystemUtils.deleteRecursively(directory);
    }

    private void configure(String... settings) throws IOException {
        Path file = Files.writeString(
                directory.resolve("main.cf"), SETTINGS.formatted(directory) + String.join("\n", settings) + "\n");
        // Postfix waits for a file that has only just changed.
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(10)));
    }
}
