package dev.rowcall.harness;

import static dev.rowcall.testsupport.Eventually.upTo;

import dev.rowcall.testsupport.Eventually;
import dev.rowcall.testsupport.Ports;
import dev.rowcall.testsupport.Programs;
import dev.rowcall.testsupport.TestDatabase;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.postgresql.Driver;
import org.springframework.util.FileSystemUtils;

/** PgBouncer, in transaction mode unless another is named, in front of a test's database. */
public final class PgBouncer implements AutoCloseable {

    private final Process process;
    private final Path directory;
    private final String url;

    public PgBouncer(TestDatabase database) throws IOException {
        this(database, "transaction");
    }

    public PgBouncer(TestDatabase database, String mode) throws IOException {
        String program = Programs.require("pgbouncer");
        int port;
        port = Ports.next();
        Properties login = Driver.parseURL(database.url(), null);
        directory = Files.createTempDirectory("rowcall-pgbouncer");
        Path settings = Files.writeString(directory.resolve("pgbouncer.ini"), """
                [databases]
                * = host=%s port=%d user=%s password='%s'
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                pool_mode = %s
                default_pool_size = %d
                ignore_startup_parameters = extra_float_digits
                """.formatted(
                        database.address().getHostString(),
                        database.address().getPort(),
                        login.getProperty("user"),
                        login.getProperty("password", "none"),
                        port,
                        mode,
                        mode.equals("session") ? 20 : 4));
        List<String> command = new ArrayList<>(List.of(program, settings.toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.addAll(1, List.of("-u", "nobody"));
        }
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(new File("target/pgbouncer.log"))
                .start();
        // Before version 1.21, PgBouncer does not carry prepared statements from one server connection to another.
        url = database.urlThrough(port) + "&prepareThreshold=0";
        upTo(Eventually.PATIENCE)
                .ignoreExceptions()
                .untilAsserted(() -> DriverManager.getConnection(url).close());
    }

    public String url() {
        return url;
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly();
        FileSystemUtils.deleteRecursively(directory);
    }
}
