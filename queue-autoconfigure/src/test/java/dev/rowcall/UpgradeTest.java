package dev.rowcall;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static dev.rowcall.testsupport.Eventually.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.actuate.RowcallHealthIndicator;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.PgBouncer;
import dev.rowcall.harness.Rows;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import liquibase.integration.spring.SpringLiquibase;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.DefaultResourceLoader;

/** A later Rowcall is this one with further scripts on its class path. */
@Tag("slow")
class UpgradeTest extends DatabaseTest {
    private static final String SCRIPTS = "dev/rowcall/schema/postgresql/";
    private static final int NEXT = IntStream.iterate(1, version -> version + 1)
            .filter(version -> !new ClassPathResource(SCRIPTS + "jobs/" + version + ".sql").exists())
            .findFirst()
            .orElseThrow();

    private static final String SCRIPT = """
            alter table rowcall_job add later integer not null default 7;
            insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', %d, %d);
            """;

    private static final String INDEXES = """
            -- Not in a transaction.
            create index concurrently if not exists rowcall_job_later
                on rowcall_job (later, id) where status = 'DONE';
            """;

    @TempDir
    Path classes;

    @Test
    void nodesThatStartTogetherUpgradeAFilledDatabaseOnceAndAnOlderNodeGoesOn() throws IOException {
        App old = start(LeanApplication.class);
        Stream.of(Rows.values()).forEach(rows -> rows.insert(database, 0, 1_000));
        ClassLoader later = withNextScripts(NEXT - 1);

        List<App> nodes = Stream.generate(() -> startOn(later)).limit(3).toList().stream()
                .map(CompletableFuture::join)
                .toList();

        assertThat(database.number("select max(version) from rowcall_schema_version where component = 'jobs'"))
                .isEqualTo(NEXT);
        assertThat(database.number("select count(*) from rowcall_job where later = 7"))
                .isEqualTo(1_000);
        Rows.JOBS.listen(old, (number, job) -> {});
        Rows.RECIPIENTS.listen(nodes.get(0), (number, job) -> {});
        Stream.of(Rows.values()).forEach(rows -> rows.awaitDone(database, 1_000));
        awaitIndex();
        App restarted = start(LeanApplication.class);
        restarted.awaitJob(restarted.jobs().enqueue("work", 1), JobStatus.DONE);
    }

    @Test
    void aNodeThatIsTooOldForTheTablesDoesNotStart() throws IOException {
        startOn(withNextScripts(NEXT)).join();

        assertThat(startUpFailure(LeanApplication.class))
                .contains("jobs tables are at version " + NEXT, "needs a newer Rowcall");
    }

    @Test
    void aScriptThatCannotGetItsLockLetsTheQueueWorkAndTriesAgain() throws Exception {
        App old = start(LeanApplication.class);
        Rows.JOBS.listen(old, (number, job) -> {});
        ClassLoader later = withNextScripts(NEXT - 1);
        CompletableFuture<App> upgrading;
        try (Connection open = database.begin()) {
            open.createStatement().execute("select rowcall_enqueue('work', '1')");
            assertThatThrownBy(startOn(later, "rowcall.statement-timeout=1s")::join)
                    .hasStackTraceContaining("kept them locked");

            upgrading = startOn(later);
            eventually(() -> assertThat(database.number(
                            "select count(*) from pg_locks where relation = 'rowcall_job'::regclass and not granted"))
                    .isPositive());
            old.awaitJob(old.jobs().enqueue("work", 2), JobStatus.DONE);
            assertThat(upgrading).isNotDone();
        }

        upgrading.join();
        assertThat(database.number("select min(later) from rowcall_job")).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBuildWaitsForAnOldSnapshotInTheBackgroundAndTheNextNodeMendsOneThatWasCutShort(boolean pooled)
            throws Exception {
        String url = "spring.datasource.url="
                + (pooled ? closing(new PgBouncer(database)).url() : database.url());
        ClassLoader later = withNextScripts(NEXT - 1);
        try (Connection old = database.begin()) {
            old.createStatement().execute("set transaction isolation level repeatable read; select 1");
            App first = startOn(later, url).join();
            Rows.JOBS.listen(first, (number, job) -> {});
            eventually(() -> assertThat(database.texts(
                            "select phase from pg_stat_progress_create_index where datname = current_database()"))
                    .containsExactly("waiting for old snapshots"));
            first.awaitJob(first.jobs().enqueue("work", 1), JobStatus.DONE);
            assertThat(first.bean(RowcallHealthIndicator.class)
                            .health()
                            .getDetails()
                            .get("schema"))
                    .asString()
                    .contains("rowcall_job_later", "being built");

            first.close();
            database.jdbc()
                    .execute(
                            "select pg_terminate_backend(pid, 5000) from pg_stat_progress_create_index where datname = current_database()");
            assertThat(validity()).containsExactly("f");
        }

        App next = startOn(later, url).join();

        awaitIndex();
        eventually(() -> assertThat(
                        next.bean(RowcallHealthIndicator.class).health().getDetails())
                .doesNotContainKeys("schema", "problems"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flyway", "liquibase"})
    void aMigrationToolRunsTheScriptsAsTheManualSays(String tool) throws Exception {
        ClassLoader later = withNextScripts(NEXT - 1);
        List<String> scripts = Stream.concat(
                        IntStream.rangeClosed(1, NEXT).mapToObj(version -> "jobs/" + version),
                        Stream.of("newsletter/1", "newsletter/2", "jobs/" + NEXT + "-indexes"))
                .map(name -> SCRIPTS + name + ".sql")
                .toList();

        if (tool.equals("flyway")) {
            migrateWithFlyway(later, scripts);
        } else {
            migrateWithLiquibase(later, scripts);
        }

        assertThat(validity()).containsExactly("t");
        App app = startOn(later, "rowcall.initialize-schema=false").join();
        assertThat(database.number("select rowcall_enqueue('work', '1', unique_key => 'a')"))
                .isEqualTo(app.jobs().enqueue("work", 1, JobOptions.defaults().withUniqueKey("a")));
        database.jdbc().execute("drop index rowcall_job_later");
        RowcallHealthIndicator health =
                startOn(later, "rowcall.initialize-schema=false").join().bean(RowcallHealthIndicator.class);
        eventually(() -> assertThat(health.health().getDetails().get("schema"))
                .asString()
                .contains(NEXT + "-indexes.sql"));
    }

    /** The script has to wait for an open transaction, and the index is then built on the whole table. */
    @Test
    @Tag("long")
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void anUpgradeOfFiveMillionJobsHoldsNobodyUpForLong() throws Exception {
        App old = start(LeanApplication.class);
        database.jdbc()
                .execute(
                        "insert into rowcall_job (queue, payload, status) select 'old', '1', 'DONE' from generate_series(1, 5000000)");
        Rows.JOBS.listen(old, (number, job) -> {});
        ClassLoader later = withNextScripts(NEXT - 1);
        CompletableFuture<Void> upgraded = CompletableFuture.runAsync(() -> {
            try (Connection open = database.begin()) {
                open.createStatement().execute("select rowcall_enqueue('old', '1')");
                CompletableFuture<App> node = startOn(later);
                throughout(Duration.ofSeconds(15), () -> assertThat(node).isNotDone());
            } catch (SQLException error) {
                throw new IllegalStateException(error);
            }
            upTo(Duration.ofMinutes(10)).until(() -> validity().contains("t"));
        });

        long longest = 0;
        while (!upgraded.isDone()) {
            long start = System.nanoTime();
            old.awaitJob(old.jobs().enqueue("work", 1), JobStatus.DONE);
            longest = Math.max(longest, System.nanoTime() - start);
        }

        upgraded.join();
        System.out.println("The longest from an enqueue to DONE, in ms: " + longest / 1_000_000);
        assertThat(jobsIn("READY")).isZero();
    }

    private void migrateWithFlyway(ClassLoader loader, List<String> scripts) throws IOException {
        Path folder = Files.createDirectory(classes.resolve("migrations"));
        for (int i = 0; i < scripts.size(); i++) {
            Files.write(
                    folder.resolve("V%d__rowcall.sql".formatted(i + 1)),
                    new ClassPathResource(scripts.get(i), loader).getContentAsByteArray());
        }
        Flyway.configure()
                .dataSource(database.jdbc().getDataSource())
                .configuration(Map.of("flyway.postgresql.transactional.lock", "false"))
                .locations("filesystem:" + folder)
                .load()
                .migrate();
    }

    private void migrateWithLiquibase(ClassLoader loader, List<String> scripts) throws Exception {
        String changeSet = """
                - changeSet:
                    id: %1$s
                    author: rowcall
                    runInTransaction: %2$s
                    changes:
                      - sqlFile: {path: %1$s, splitStatements: %3$s}
                """;
        Files.writeString(
                classes.resolve("changelog.yaml"),
                scripts.stream()
                        .map(script ->
                                changeSet.formatted(script, !script.contains("indexes"), script.contains("indexes")))
                        .collect(Collectors.joining("", "databaseChangeLog:\n", "")));
        SpringLiquibase liquibase = new SpringLiquibase();
        liquibase.setAnalyticsEnabled(false);
        liquibase.setDataSource(database.jdbc().getDataSource());
        liquibase.setResourceLoader(new DefaultResourceLoader(loader));
        liquibase.setChangeLog("classpath:changelog.yaml");
        liquibase.afterPropertiesSet();
    }

    private List<String> validity() {
        return database.texts("select indisvalid from pg_index where indexrelid = to_regclass('rowcall_job_later')");
    }

    private void awaitIndex() {
        eventually(() -> assertThat(validity()).containsExactly("t"));
    }

    private ClassLoader withNextScripts(int compatibleFrom) throws IOException {
        Path folder = Files.createDirectories(classes.resolve(SCRIPTS + "jobs"));
        Files.writeString(folder.resolve(NEXT + ".sql"), SCRIPT.formatted(NEXT, compatibleFrom));
        Files.writeString(folder.resolve(NEXT + "-indexes.sql"), INDEXES);
        return closing(new URLClassLoader(
                new URL[] {classes.toUri().toURL()}, getClass().getClassLoader()));
    }

    private CompletableFuture<App> startOn(ClassLoader loader, String... properties) {
        return CompletableFuture.supplyAsync(() -> start(LeanApplication.class, properties), task -> {
            Thread thread = new Thread(task);
            thread.setContextClassLoader(loader);
            thread.start();
        });
    }
}
