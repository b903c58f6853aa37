package dev.rowcall.release;

import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Rows;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Calls of a release's SQL functions, by a role that has only what it was granted, work after the upgrade. */
@Tag("slow")
class SqlCallsTest extends DatabaseTest {

    private static final List<String> CALLS = List.of(
            "rowcall_enqueue('work', '1')",
            "rowcall_enqueue('work', '2'::text, '1s', null, 1, '{}', false, 'a', 'UNFINISHED', 'b')",
            "rowcall_enqueue('work', '3'::jsonb, null, now(), 1, '{}', false, 'c', 'UNSTARTED', 'd')",
            "rowcall_enqueue(payload => '4', queue => 'work', delay => '1s', priority => 1, headers => '{}',"
                    + " notify => false, unique_key => 'e', unique_scope => 'UNSTARTED', order_key => 'f')",
            "rowcall_enqueue(payload => to_jsonb(5), queue => 'work', run_at => now())");

    @ParameterizedTest
    @MethodSource(Release.ALL)
    void callsAndGrantsSurviveTheUpgrade(Release release) {
        // As careful administrators do, and it applies to the functions of later scripts too.
        database.jdbc().execute("alter default privileges revoke execute on functions from public");
        release.createTables(Product.POSTGRESQL, database);
        String producer = database.newRole();
        String node = database.newRole();
        String stranger = database.newRole();
        database.jdbc().execute("""
                grant execute on all functions in schema public to %1$s, %2$s;
                grant insert, select (id, queue, priority, run_at, held_unique_key, unique_scope), update (status_date) on rowcall_job to %1$s;
                grant select, insert, update on rowcall_order_key to %1$s;
                grant select on rowcall_schema_version to %1$s;
                grant select, insert, update, delete on all tables in schema public to %2$s;
                grant select on rowcall_schema_version to %3$s""".formatted(producer, node, stranger));

        List<Long> before = call(producer);

        start(LeanApplication.class).close();

        assertThat(call(producer))
                .as("those with a unique key")
                .containsAll(List.of(before.get(1), before.get(2), before.get(3)));
        assertThat(jobsIn("READY")).isEqualTo(7);

        assertThatThrownBy(() -> call(stranger)).rootCause().hasMessageContaining("permission denied");
        App restricted = start("spring.datasource.url=" + database.urlAs(node));
        Rows.JOBS.listen(restricted, (number, job) -> {});
        restricted.jobs().enqueue("work", 7, JobOptions.defaults().withUniqueKey("h"));
        Rows.JOBS.awaitDone(database, 8);
        throughout(
                Duration.ofSeconds(2),
                () -> assertThat(restricted.health().getDetails()).doesNotContainKey("problems"));
    }

    private List<Long> call(String role) {
        JdbcTemplate jdbc = new JdbcTemplate(new DriverManagerDataSource(database.urlAs(role)));
        return CALLS.stream()
                .map(call -> jdbc.queryForObject("select " + call, Long.class))
                .toList();
    }
}
