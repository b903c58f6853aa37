package dev.rowcall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** {@code rowcall_enqueue} for other programs: where it writes, and what it needs. */
class SqlFunctionsTest extends DatabaseTest {
    private static final String KEYED =
            "rowcall_enqueue('work', '1', unique_key => 'u', unique_scope => 'UNSTARTED', order_key => 'o')";

    @Test
    void aFunctionStaysWithItsOwnTablesWhenItsSchemaIsRenamed() {
        start(LeanApplication.class, "rowcall.schema=old").close();
        database.jdbc().execute("alter schema old rename to \"New one\"");
        start(LeanApplication.class, "rowcall.schema=old").close();
        App app = start(LeanApplication.class, "rowcall.schema=New one");

        app.jobs().enqueue("work", 1, JobOptions.defaults().withUniqueKey("a"));
        app.transactions().executeWithoutResult(transaction -> {
            app.jdbc().execute("set local search_path = old");
            app.jdbc().execute("select \"New one\"." + KEYED);
            app.jdbc().execute("select \"New one\".rowcall_enqueue('work', to_jsonb(1))");
            assertThat(app.jdbc().queryForObject("show search_path", String.class))
                    .isEqualTo("old");
        });

        assertThat(database.number("select count(*) from \"New one\".rowcall_job"))
                .isEqualTo(3);
        assertThat(database.number("select count(*) from old.rowcall_job")).isZero();
    }

    @Test
    void scriptsThatTheOwnerRanWithItsDefaultPathWorkForAnotherRole() throws IOException {
        String owner = database.newRole();
        String role = database.newRole();
        database.jdbc().execute("create schema authorization " + owner);
        String[] application = {
            "spring.datasource.url=" + database.urlAs(role),
            "rowcall.schema=" + owner,
            "rowcall.newsletter.enabled=false"
        };
        as(owner)
                .execute(script(1)
                        + "grant usage on schema %1$s to %2$s; grant all on all tables in schema %1$s to %2$s"
                                .formatted(owner, role));
        assertThat(startUpFailure(LeanApplication.class, application))
                .contains("must be owner of table rowcall_job", "postgresql/jobs/2.sql");

        as(owner).execute(script(2) + script(3));

        App app = start(LeanApplication.class, application);
        assertThat(app.jobs().enqueue("work", 1, JobOptions.defaults().withUniqueKey("u")))
                .isEqualTo(as(role).queryForObject("select " + owner + "." + KEYED, Long.class));
    }

    @Test
    void aFunctionThatWasMadeSecurityDefinerStaysSo() throws IOException {
        String role = database.newRole();
        database.jdbc()
                .execute(
                        script(1)
                                + "alter function rowcall_enqueue(text, text, interval, timestamptz, integer, jsonb, boolean, text, text, text) security definer");

        start(LeanApplication.class);

        assertThat(as(role).queryForObject("select " + KEYED, Long.class)).isPositive();
    }

    @Test
    void theGrantsInTheManualAreEnoughAndShowNoPayload() throws IOException {
        App app = start(LeanApplication.class);
        String role = database.newRole();
        Matcher grants =
                Pattern.compile("(?s)```sql\n(grant .*?)```").matcher(Files.readString(Path.of("../docs/jobs.md")));
        assertThat(grants.find()).isTrue();
        database.jdbc().execute(grants.group(1).replace("producer", role));

        long id = as(role).queryForObject(
                        "select rowcall_enqueue('work', row_to_json(invoice)) from (select 7 as number) invoice",
                        Long.class);

        assertThat(app.job(id).payload()).isEqualTo("{\"number\":7}");
        assertThat(as(role).queryForObject("select " + KEYED, Long.class))
                .isEqualTo(as(role).queryForObject("select " + KEYED, Long.class));
        assertThatThrownBy(() -> as(role).execute("select payload from rowcall_job"))
                .rootCause()
                .hasMessageContaining("permission denied");
    }

    private JdbcTemplate as(String role) {
        return new JdbcTemplate(new DriverManagerDataSource(database.urlAs(role)));
    }

    private static String script(int version) throws IOException {
        return new ClassPathResource("dev/rowcall/schema/postgresql/jobs/" + version + ".sql")
                .getContentAsString(StandardCharsets.UTF_8);
    }
}
