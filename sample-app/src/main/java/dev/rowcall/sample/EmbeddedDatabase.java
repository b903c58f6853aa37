package dev.rowcall.sample;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.boot.jdbc.autoconfigure.JdbcConnectionDetails;
import org.springframework.stereotype.Component;

/** A durable PostgreSQL on loopback, for when {@code spring.datasource.url} is not set. */
@Component
@ConditionalOnProperty(name = "spring.datasource.url", havingValue = "false", matchIfMissing = true)
class EmbeddedDatabase implements JdbcConnectionDetails, AutoCloseable {

    private final EmbeddedPostgres server;

    EmbeddedDatabase(
            @Value("${sample.database.directory:.rowcall-sample}") String directory,
            @Value("${sample.database.port:15432}") int port) {
        File data = new File(directory).getAbsoluteFile();
        try {
            server = EmbeddedPostgres.builder()
                    .setDataDirectory(data)
                    .setCleanDataDirectory(false)
                    .setPort(port)
                    // The library turns both off, which suits tests and loses commits in a crash.
                    .setServerConfig("fsync", "on")
                    .setServerConfig("synchronous_commit", "on")
                    .setPGStartupWait(Duration.ofSeconds(30))
                    // Spring stops it, after the queue has drained.
                    .setRegisterShutdownHook(false)
                    .start();
        } catch (IOException | IllegalStateException error) {
            throw new FailureAnalyzedException(
                    "The embedded PostgreSQL did not start in %s on port %d: %s"
                            .formatted(data, port, error.getMessage()),
                    "If another sample is running, join it with the options that it printed. Otherwise set"
                            + " sample.database.directory or sample.database.port.",
                    error);
        }
    }

    @Override
    public String getJdbcUrl() {
        return server.getJdbcUrl(getUsername(), "postgres");
    }

    @Override
    public String getUsername() {
        return "postgres";
    }

    @Override
    public String getPassword() {
        return "";
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
