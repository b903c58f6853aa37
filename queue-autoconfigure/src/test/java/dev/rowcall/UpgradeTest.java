package dev.rowcall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A later Rowcall is this one with a second script on its class path. */
class UpgradeTest extends DatabaseTest {
    private static final String SCRIPT = """
            alter table rowcall_job add later integer not null default 7;
            insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 2, %d);
            """;

    @TempDir
    Path classes;

    @Test
    void nodesThatStartTogetherUpgradeAFilledDatabaseOnceAndAnOlderNodeGoesOn() throws IOException {
        App old = start(LeanApplication.class);
        Stream.of(Rows.values()).forEach(rows -> rows.insert(database, 0, 1_000));
        ClassLoader later = withSecondScript(1);

        List<App> nodes = Stream.generate(() -> startOn(later)).limit(3).toList().stream()
                .map(CompletableFuture::join)
                .toList();

        assertThat(database.texts("select version from rowcall_schema_version where component = 'jobs' order by 1"))
                .containsExactly("1", "2");
        assertThat(database.number("select count(*) from rowcall_job where later = 7"))
                .isEqualTo(1_000);
        Rows.JOBS.listen(old, (number, job) -> {});
        Rows.RECIPIENTS.listen(nodes.get(0), (number, job) -> {});
        Stream.of(Rows.values()).forEach(rows -> rows.awaitDone(database, 1_000));
        App restarted = start(LeanApplication.class);
        restarted.awaitJob(restarted.jobs().enqueue("work", 1), JobStatus.DONE);
    }

    @Test
    void aNodeThatIsTooOldForTheTablesDoesNotStart() throws IOException {
        startOn(withSecondScript(2)).join();

        assertThat(startUpFailure(LeanApplication.class))
                .contains("jobs tables are at version 2", "needs a newer Rowcall");
    }

    private ClassLoader withSecondScript(int compatibleFrom) throws IOException {
        Files.writeString(
                Files.createDirectories(classes.resolve("dev/rowcall/schema/postgresql/jobs"))
                        .resolve("2.sql"),
                SCRIPT.formatted(compatibleFrom));
        return closing(new URLClassLoader(
                new URL[] {classes.toUri().toURL()}, getClass().getClassLoader()));
    }

    private CompletableFuture<App> startOn(ClassLoader loader) {
        return CompletableFuture.supplyAsync(() -> start(LeanApplication.class), task -> {
            Thread thread = new Thread(task);
            thread.setContextClassLoader(loader);
            thread.start();
        });
    }
}
