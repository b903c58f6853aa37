package dev.rowcall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.newsletter.Newsletters;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class StartUpTest extends DatabaseTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rowcall.lease=60",
                "rowcall.poll-interval=soon",
                "rowcall.retention=-1s",
                "rowcall.defaults.batch-size=0",
                "rowcall.defaults.no-retry-for=java.lang.String",
                "rowcall.queues.work.concurrency=0",
                "rowcall.queues.work.rate-limit=50",
                "rowcall.queues.work.global-concurrency=0",
                "rowcall.queues.work.concurency=5",
                "rowcall.newsletter.from=news@"
            })
    void aBadPropertyIsNamed(String property) {
        assertThat(startUpFailure(property)).contains(property.split("=")[0]);
    }

    @Test
    void everyPropertyIsDescribedForIdes() throws IOException {
        JsonNode properties = JsonMapper.shared()
                .readTree(Files.readString(Path.of("target/classes/META-INF/spring-configuration-metadata.json")))
                .get("properties");

        assertThat(properties).allMatch(property -> property.has("description"));
        assertThat(properties.findValuesAsString("name"))
                .contains(
                        "rowcall.lease",
                        "rowcall.worker.enabled",
                        "rowcall.defaults.max-attempts",
                        "rowcall.newsletter.from");
    }

    @Test
    void anotherDatabaseIsRefusedWithTheNamesOfThoseSupported() {
        assertThat(startUpFailure(LeanApplication.class, "spring.datasource.url=jdbc:sqlite::memory:"))
                .contains("does not support SQLite", "PostgreSQL, MySQL, MariaDB, H2 and HSQLDB");
    }

    @Test
    void switchedOffItLeavesNoTrace() {
        App app = start("rowcall.enabled=false");

        assertThat(app.context().getBeansOfType(JobQueue.class)).isEmpty();
        assertThat(tables("public")).isEmpty();
    }

    @Test
    void theTablesCanLiveInAnotherSchema() {
        App app = start("rowcall.schema=Our Queue");
        Rows.JOBS.listen(app, (number, job) -> {});

        app.awaitJob(database.number("select \"Our Queue\".rowcall_enqueue('work', '1')"), JobStatus.DONE);

        assertThat(tables("public")).isEmpty();
        assertThat(tables("Our Queue"))
                .contains("newsletter", "newsletter_recipient", "rowcall_job")
                .allMatch(table -> table.startsWith("rowcall_") || table.startsWith("newsletter"));
    }

    @Test
    void someoneElsesTableIsLeftAloneAndTheWaysOutAreNamed() {
        database.jdbc().execute("create table newsletter (title text)");

        assertThat(startUpFailure())
                .contains(
                        "newsletter exists",
                        "rowcall.schema",
                        "rowcall.newsletter.enabled=false",
                        "adopt-newsletter.sql");
        assertThat(tables("public")).containsExactly("newsletter");

        App app = start("rowcall.newsletter.enabled=false");
        app.listeners().register("newsletter", String.class, (text, job) -> {});
        app.awaitJob(app.jobs().enqueue("newsletter", "an ordinary queue now"), JobStatus.DONE);
        assertThat(app.context().getBeansOfType(Newsletters.class)).isEmpty();
    }

    @Test
    void aTableThatWasDroppedIsNamed() {
        start(LeanApplication.class).close();
        database.jdbc().execute("drop table rowcall_lease cascade");

        assertThat(startUpFailure(LeanApplication.class)).contains("rowcall_lease is gone", "Restore it");
    }

    @Test
    void theScriptsCanBeRunByHand() throws IOException {
        String scripts = "dev/rowcall/schema/postgresql/";
        assertThat(startUpFailure("rowcall.initialize-schema=false")).contains(scripts + "jobs/install.sql");

        for (String script : List.of("jobs/install.sql", "newsletter/1.sql", "newsletter/2.sql")) {
            database.jdbc().execute(new ClassPathResource(scripts + script).getContentAsString(StandardCharsets.UTF_8));
        }

        assertThat(start("rowcall.initialize-schema=false").jobs().enqueue("work", 1))
                .isPositive();
    }

    private List<String> tables(String schema) {
        return database.texts("select tablename from pg_tables where schemaname = ? order by 1", schema);
    }

    @Test
    void aPublicationThatWouldForbidEveryClaimStopsStartUp() {
        start(LeanApplication.class).close();
        database.jdbc().execute("create publication everything for all tables");
        start(LeanApplication.class).close();

        database.jdbc().execute("alter table rowcall_job replica identity full");
        start(LeanApplication.class).close();
        database.jdbc().execute("alter table rowcall_job replica identity nothing");

        assertThat(startUpFailure(LeanApplication.class)).contains("rowcall_job", "REPLICA IDENTITY DEFAULT");
    }
}
