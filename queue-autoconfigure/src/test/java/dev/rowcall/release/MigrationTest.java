package dev.rowcall.release;

import static dev.rowcall.testsupport.Background.elsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.harness.App;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.testsupport.TestDatabase;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.BadSqlGrammarException;

/** The step to the present format. {@link StoredDataTest} has what becomes of the rows. */
@Tag("slow")
class MigrationTest {

    private static final Release LATEST = new Release("b8f70aa", 2);

    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Product#servers")
    void aFreshInstallEqualsAllScriptsInTurn(Product product) {
        try (TestDatabase fresh = product.newDatabase();
                TestDatabase upgraded = product.newDatabase()) {
            LATEST.createTables(product, upgraded);
            Release.run(upgraded, Release.upgrade(product));
            Release.run(fresh, Release.script(product, "install"));

            List<String> installed = Catalog.of(product, fresh);
            assertThat(installed).anyMatch(line -> line.contains("wait_reason"));
            assertThat(Catalog.of(product, upgraded)).containsExactlyInAnyOrderElementsOf(installed);
        }
    }

    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Product#forSlowTests")
    void aNodeWaitsForAnOlderOneThatWasKilledAndMigratesNothingBesideOneThatLives(Product product) {
        try (TestDatabase database = product.newDatabase()) {
            LATEST.createTables(product, database);
            database.jdbc()
                    .update(
                            "insert into rowcall_lease values (7, 'work', 'old-one', ?)",
                            database.time(Instant.now().plusSeconds(3_600)));

            assertThatThrownBy(() -> new App(database.url(), LeanApplication.class, "rowcall.lease=1s"))
                    .hasStackTraceContaining("still at work: old-one");
            assertThat(version(database)).isEqualTo(2);

            database.jdbc()
                    .update(
                            "update rowcall_lease set expires_at = ?",
                            database.time(Instant.now().plusSeconds(3)));
            new App(database.url(), LeanApplication.class).close();
            assertThat(version(database)).isEqualTo(3);
        }
    }

    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Product#forSlowTests")
    void theScriptItselfStopsBesideALiveOlderNode(Product product) {
        try (TestDatabase database = product.newDatabase()) {
            LATEST.createTables(product, database);
            database.jdbc()
                    .update(
                            "insert into rowcall_node (id, name, report, seen_at) values ('1', 'old-one', '{}', ?)",
                            database.time(Instant.now().plusSeconds(3_600)));

            assertThatThrownBy(() -> Release.run(database, Release.upgrade(product)))
                    .rootCause()
                    .hasMessageMatching("(?is).*stop.the.nodes.of.the.older.rowcall.*");

            assertThat(version(database)).isEqualTo(2);
            assertThat(database.number("select count(cancel_requested) from rowcall_job"))
                    .isZero();
        }
    }

    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Product#forRaces")
    void whatAnOlderNodeCouldStillSendChangesNothing(Product product) {
        try (TestDatabase database = product.newDatabase()) {
            LATEST.createTables(product, database);
            database.jdbc()
                    .update(
                            "insert into rowcall_job (queue, payload, status, lease_id) values ('work', '1', 'PROCESSING', 7)");
            Release.run(database, Release.upgrade(product));

            assertThat(database.jdbc().update("update rowcall_job set status = 'DONE' where lease_id = 7"))
                    .isZero();
            assertThat(List.of(
                            "update rowcall_job set cancel_requested = true",
                            "update rowcall_job set order_turn = 1",
                            "select 1 from rowcall_pause",
                            "update rowcall_schedule set cron = ''"))
                    .allSatisfy(statement -> assertThatThrownBy(
                                    () -> database.jdbc().execute(statement))
                            .isInstanceOf(BadSqlGrammarException.class));
        }
    }

    /** These copy a table to change it, and would lose what is written to it meanwhile. */
    @ParameterizedTest
    @EnumSource(names = {"H2", "HSQLDB_MVCC"})
    void aJobThatIsInsertedDuringTheUpgradeIsKeptOrRefused(Product product) {
        try (TestDatabase database = product.newDatabase()) {
            LATEST.createTables(product, database);
            database.jdbc()
                    .batchUpdate(
                            "insert into rowcall_job (queue, payload) values ('old', ?)",
                            IntStream.range(0, 2_000)
                                    .mapToObj(number -> new Object[] {"" + number})
                                    .toList());

            CompletableFuture<Void> upgrade = elsewhere(() -> Release.run(database, Release.upgrade(product)));
            long stored = 0;
            while (!upgrade.isDone()) {
                try {
                    stored += database.jdbc().update("insert into rowcall_job (queue, payload) values ('new', '1')");
                } catch (DataAccessException refused) {
                    // Its caller knows, so nothing is lost.
                }
            }

            upgrade.join();

            assertThat(database.number("select count(*) from rowcall_job")).isEqualTo(2_000 + stored);
        }
    }

    private static long version(TestDatabase database) {
        return database.number("select max(version) from rowcall_schema_version where component = 'jobs'");
    }
}
