package dev.rowcall.benchmarks.claimers;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WaysTest {
    private static EmbeddedPostgres server;

    @BeforeAll
    static void startServer() throws IOException {
        server = EmbeddedPostgres.start();
    }

    @AfterAll
    static void stopServer() throws IOException {
        server.close();
    }

    @ParameterizedTest
    @EnumSource
    void fourClaimersDrainAQueueWithNoDuplicate(Way way) {
        try (Arena arena = new Arena(server.getJdbcUrl("postgres", "postgres"), way, 4, Duration.ofMinutes(1))) {
            arena.enqueue(300);
            arena.start();

            assertThat(arena.awaitStandstill(Duration.ofSeconds(30))).isZero();
            assertThat(arena.finished()).isEqualTo(300);
            assertThat(arena.duplicates()).isZero();
        }
    }
}
