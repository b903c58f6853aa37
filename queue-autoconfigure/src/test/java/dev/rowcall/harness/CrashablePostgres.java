package dev.rowcall.harness;

import dev.rowcall.testsupport.DatabaseServer;
import dev.rowcall.testsupport.Ports;
import dev.rowcall.testsupport.TestDatabase;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.springframework.util.FileSystemUtils;

/** A PostgreSQL of a test's own, with durable commits, that can be killed and started again. */
public final class CrashablePostgres implements DatabaseServer {

    private final Path data;
    private EmbeddedPostgres server;
    private final int port = Ports.next();

    public CrashablePostgres() throws IOException {
        data = Files.createTempDirectory("rowcall-postgres");
        restart();
    }

    @Override
    public TestDatabase newDatabase() {
        return new TestDatabase(server.getJdbcUrl("postgres", "postgres"), "");
    }

    @Override
    public void kill() throws IOException {
        Path pidFile = data.resolve("postmaster.pid");
        ProcessHandle postmaster = ProcessHandle.of(
                        Long.parseLong(Files.readAllLines(pidFile).get(0)))
                .orElseThrow();
        List<ProcessHandle> processes = postmaster.descendants().toList();
        postmaster.destroyForcibly();
        processes.forEach(ProcessHandle::destroyForcibly);
        // The file would stop a restart for as long as the dead process has not been reaped.
        Files.delete(pidFile);
        server.close();
        server = null;
    }

    @Override
    public void restart() throws IOException {
        server = EmbeddedPostgres.builder()
                .setDataDirectory(data)
                .setCleanDataDirectory(false)
                .setPort(port)
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .setServerConfig("unix_socket_directories", "")
                // Crash recovery replays everything since the last checkpoint.
                .setServerConfig("max_wal_size", "128MB")
                .setPGStartupWait(Duration.ofMinutes(1))
                .setOutputRedirector(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    @Override
    public void close() throws IOException {
        if (server != null) {
            server.close();
        }
        FileSystemUtils.deleteRecursively(data);
    }
}
