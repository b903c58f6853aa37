package dev.rowcall.autoconfigure;

import static dev.rowcall.testsupport.Background.elsewhere;
import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.zaxxer.hikari.HikariDataSource;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.store.Database;
import dev.rowcall.store.schema.SchemaInstaller;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** A node that starts while another session changes the schema. H2 then lists tables that are half renamed or half dropped. */
class ChangingSchemaTest {

    private final HikariDataSource pool = new HikariDataSource();
    private final JdbcTemplate jdbc = new JdbcTemplate(pool);
    private Database database;

    @BeforeEach
    void installTheTables() {
        // With its cache, H2 answers a query of its statistics with the first result until some row changes.
        pool.setJdbcUrl("jdbc:h2:mem:" + UUID.randomUUID() + ";QUERY_CACHE_SIZE=0");
        database = new Database(pool, pool, Platforms.detect(pool, null, false), () -> null, Duration.ofSeconds(30));
        install();
    }

    @AfterEach
    void close() {
        database.secondConnection().close();
        pool.close();
    }

    @Test
    void aNodeWaitsForAnotherThatIsChangingTheTables() {
        CompletableFuture<Void> starting = startBesideAnUpgradeThatHidesTheJobs();

        jdbc.execute("alter table hidden rename to rowcall_job");
        jdbc.update("insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 3, 3)");
        jdbc.update("delete from rowcall_schema_lock");

        assertThatNoException().isThrownBy(starting::join);
    }

    @Test
    void theLockIsRenewedWhileAScriptRuns() throws SQLException {
        jdbc.update("delete from rowcall_schema_version where version > 0");
        try (Connection blocker = pool.getConnection()) {
            blocker.setAutoCommit(false);
            blocker.createStatement()
                    .execute(
                            "insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 3, 3)");
            CompletableFuture<Void> starting = elsewhere(this::install);
            eventually(() -> assertThat(
                            jdbc.update("update rowcall_schema_lock set locked_at = timestamp '2020-01-01 00:00:00Z'"))
                    .isOne());

            eventually(() -> assertThat(
                            jdbc.queryForList("select 1 from rowcall_schema_lock where year(locked_at) > 2020"))
                    .hasSize(1));
            blocker.rollback();
            starting.join();
        }
    }

    @Test
    void otherTablesMayComeAndGo() {
        CompletableFuture<Void> migrating = elsewhere(() -> {
            for (int round = 0; round < 5; round++) {
                IntStream.range(0, 500).forEach(n -> jdbc.execute("create table passing" + n + " (id integer)"));
                IntStream.range(0, 500).forEach(n -> jdbc.execute("drop table passing" + n));
            }
        });

        do {
            assertThatNoException().isThrownBy(this::install);
        } while (!migrating.isDone());
        migrating.join();
    }

    private CompletableFuture<Void> startBesideAnUpgradeThatHidesTheJobs() {
        jdbc.update("delete from rowcall_schema_version where version > 1");
        jdbc.update("insert into rowcall_schema_lock values (1, current_timestamp)");
        jdbc.execute("alter table rowcall_job rename to hidden");
        jdbc.execute("set query_statistics true");
        CompletableFuture<Void> starting = elsewhere(this::install);
        eventually(() -> assertThat(jdbc.queryForList(
                        "select sql_statement from information_schema.query_statistics where execution_count > 1",
                        String.class))
                .as("a second try for the lock")
                .anyMatch(statement -> statement.contains("rowcall_schema_lock")));
        return starting;
    }

    private void install() {
        new SchemaInstaller(database).install(List.of(JobTable.SCHEMA), true, Duration.ZERO);
    }
}
