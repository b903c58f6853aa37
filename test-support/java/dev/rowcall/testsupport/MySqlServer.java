package dev.rowcall.testsupport;

import static org.assertj.core.api.Assertions.contentOf;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.Assert;
import org.springframework.util.FileSystemUtils;

/** MySQL or MariaDB on loopback, with its own defaults but for a zone that is not UTC. The test is skipped if it is not installed. */
public final class MySqlServer implements DatabaseServer {

    /** Each server with its maker's driver. */
    public enum Kind {
        MYSQL("mysql", "mysqld"),
        MARIADB("mariadb", "mariadbd");

        private final String driver;
        private final String program;

        Kind(String driver, String program) {
            this.driver = driver;
            this.program = program;
        }
    }

    private final Kind kind;
    private final Path program;
    private final Path home;
    private final List<String> options;
    private int port = Ports.next();
    private Process process;

    public MySqlServer(Kind kind, String... options) throws IOException {
        this.kind = kind;
        this.program = Path.of(Programs.require(kind.program)).toRealPath();
        // Debian's MariaDB brings a link of that name.
        assumeTrue(program.endsWith(kind.program), "MySQL's mysqld is not on the PATH; .ci/run says how to install it");
        this.home = Files.createTempDirectory("rowcall-" + kind.driver);
        this.options = List.of(options);
        Process install = kind == Kind.MYSQL
                ? run(program.toString(), List.of("--initialize-insecure"))
                : run(
                        Programs.require("mariadb-install-db"),
                        List.of("--auth-root-authentication-method=normal", "--skip-test-db"));
        Assert.state(install.onExit().join().exitValue() == 0, this::log);
        restart();
    }

    public String url() {
        return url("");
    }

    @Override
    public TestDatabase newDatabase() {
        return newDatabase("");
    }

    /** With these options of CREATE DATABASE. */
    public TestDatabase newDatabase(String with) {
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        administer("create database " + name + " " + with);
        return new TestDatabase(url(name), () -> administer("drop database " + name));
    }

    public void administer(String statement) {
        new JdbcTemplate(new DriverManagerDataSource(url())).execute(statement);
    }

    @Override
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void restart() throws IOException {
        List<String> settings = new ArrayList<>(List.of(
                "--port=" + port,
                "--bind-address=127.0.0.1",
                "--socket=" + home.resolve("socket"),
                "--default-time-zone=+05:45",
                "--loose-mysqlx=off"));
        settings.addAll(options);
        process = run(program.toString(), settings);
        Eventually.upTo(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(100))
                .until(this::answers);
    }

    /** To a client, it is then another server with the same data. */
    public InetSocketAddress restartOnAnotherPort() throws IOException {
        port = Ports.next();
        restart();
        return new InetSocketAddress("127.0.0.1", port);
    }

    @Override
    public void close() throws IOException {
        kill();
        FileSystemUtils.deleteRecursively(home);
    }

    /** Its certificate is too new for a node whose clock is behind, and TLS would hide statements from a proxy. */
    private String url(String database) {
        return "jdbc:%s://127.0.0.1:%d/%s?user=root&sslMode=DISABLED".formatted(kind.driver, port, database);
    }

    private boolean answers() {
        Assert.state(process.isAlive(), this::log);
        try {
            administer("select 1");
            return true;
        } catch (DataAccessException notYet) {
            return false;
        }
    }

    private Process run(String command, List<String> arguments) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                command,
                "--no-defaults",
                "--datadir=" + home.resolve("data"),
                "--user=" + System.getProperty("user.name")));
        line.addAll(arguments);
        return new ProcessBuilder(line)
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(home.resolve("log").toFile()))
                .start();
    }

    private String log() {
        return contentOf(home.resolve("log").toFile());
    }
}
