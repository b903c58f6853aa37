package dev.rowcall.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rowcall.testsupport.Ports;
import dev.rowcall.testsupport.Programs;
import dev.rowcall.testsupport.TestDatabase;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.util.FileSystemUtils;

/** A coordinator and two workers on loopback. The test is skipped unless the PostgreSQL that {@code pg_config} names has Citus. */
public final class CitusCluster implements AutoCloseable {

    private final Path programs;
    private final Path home;
    private final List<Integer> ports = List.of(Ports.next(), Ports.next(), Ports.next());

    public CitusCluster() throws IOException {
        String config = Programs.require("pg_config");
        assumeTrue(
                Files.exists(Path.of(run(config, "--sharedir"), "extension", "citus.control")),
                "Citus is not installed; docs/development.md says how to build it");
        programs = Path.of(run(config, "--bindir"));
        home = Files.createTempDirectory("rowcall-citus");
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
        for (int node = 0; node < ports.size(); node++) {
            asOwner("initdb", "-D", data(node), "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync");
            start(node);
            node(node).jdbc().execute("create extension citus");
        }
        coordinator().texts("select citus_set_coordinator_host('127.0.0.1', ?)", ports.get(0));
        ports.stream().skip(1).forEach(port -> coordinator().texts("select citus_add_node('127.0.0.1', ?)", port));
    }

    public TestDatabase coordinator() {
        return node(0);
    }

    /** 1 or 2. */
    public int workerOf(String schema) {
        return ports.indexOf((int) coordinator()
                .number("select nodeport from citus_shards where table_name = ?::regclass", schema + ".rowcall_job"));
    }

    /** With its writes blocked meanwhile, or by logical replication. */
    public void move(String schema, int worker, String mode) {
        coordinator()
                .texts(
                        "select citus_schema_move(?::regnamespace, '127.0.0.1', ?, ?::citus.shard_transfer_mode)",
                        schema,
                        ports.get(worker),
                        mode);
    }

    /** With no checkpoint, as in a crash. */
    public void kill(int node) {
        asOwner("pg_ctl", "-D", data(node), "-m", "immediate", "stop");
    }

    public void start(int node) {
        asOwner(
                "pg_ctl",
                "-D",
                data(node),
                "-l",
                data(node) + ".log",
                "-w",
                "start",
                "-o",
                "-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c shared_preload_libraries=citus -c wal_level=logical"
                                .formatted(ports.get(node))
                        + " -c citus.enable_schema_based_sharding=on -c citus.enable_statistics_collection=off");
    }

    @Override
    public void close() throws IOException {
        IntStream.range(0, ports.size())
                .filter(node -> Files.exists(Path.of(data(node), "postmaster.pid")))
                .forEach(this::kill);
        FileSystemUtils.deleteRecursively(home);
    }

    private TestDatabase node(int node) {
        return new TestDatabase("jdbc:postgresql://127.0.0.1:" + ports.get(node) + "/postgres?user=postgres", () -> {});
    }

    private String data(int node) {
        return home.resolve("node" + node).toString();
    }

    /** PostgreSQL does not run as root. */
    private void asOwner(String program, String... arguments) {
        List<String> command = new ArrayList<>(
                System.getProperty("user.name").equals("root")
                        ? List.of(Programs.require("runuser"), "-u", "postgres", "--")
                        : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        run(command.toArray(String[]::new));
    }

    private static String run(String... command) {
        try {
            Process process = new ProcessBuilder(command)
                    .directory(new File("/"))
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
            assertThat(process.onExit().join().exitValue()).as(output).isZero();
            return output;
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
