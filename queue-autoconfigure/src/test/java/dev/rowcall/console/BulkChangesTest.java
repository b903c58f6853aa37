package dev.rowcall.console;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class BulkChangesTest extends DatabaseTest {
    @Test
    void exactlyTheConfirmedJobsChangeOnWhicheverNodeAndHoweverLate() throws SQLException {
        App app = start(Operator.CONSOLE, Operator.ANONYMOUS);
        Operator operator = new Operator(app);
        List<Long> slow = app.jobs().enqueueAll("slow", numbers(2));
        slow.forEach(app.jobs()::cancel);
        String confirmation;
        List<Long> confirmed;
        try (Connection late = database.begin();
                Connection holder = database.begin()) {
            late.createStatement().execute("select rowcall_enqueue('work', '0')");
            confirmed = app.jobs().enqueueAll("work", numbers(3));
            holder.createStatement().execute("select from rowcall_job where queue = 'slow' for update");
            assertThat(operator.act("/jobs/retry?queue=slow&status=CANCELLED")).contains("Under way: 0 of 2");

            confirmation = operator.page("/jobs/cancel?queue=work&status=READY");
            late.commit();
            app.jobs().enqueueAll("work", numbers(5));
            operator.post("/jobs/cancel?queue=work&status=READY", Operator.hiddenFields(confirmation));
            app.jobs().enqueueAll("work", numbers(5));
        }

        assertThat(confirmation).contains("Cancel 3 jobs?", "<dd>work</dd>", "<dd>READY</dd>");
        eventually(
                () -> assertThat(operator.listed("status=CANCELLED")).containsExactlyInAnyOrderElementsOf(confirmed));
        assertThat(operator.page("/jobs/cancel?status=READY")).contains("All queues", "Cancel 13 jobs?");
        assertThat(operator.post("/jobs/cancel?status=READY", operator.hiddenFields() + "&ids=AAAA")
                        .statusCode())
                .isEqualTo(400);
    }

    @Test
    @Tag("long")
    void aLargeActionShowsItsProgressAndOutlivesItsNode() throws SQLException {
        App first = start(Operator.CONSOLE, Operator.ANONYMOUS);
        first.jobs().enqueueAll("work", numbers(JobSample.MOST + 1));
        Operator operator = new Operator(first);
        String confirmation = operator.page("/jobs/cancel?status=ready");
        long later = first.jobs().enqueue("work", 0);
        try (Connection holder = database.begin()) {
            holder.createStatement().execute("select from rowcall_job where id = 1501 for update");
            operator.post("/jobs/cancel?status=READY", Operator.hiddenFields(confirmation));
            eventually(() -> assertThat(operator.page("/actions/1")).contains("Under way: 1,500 of 20,001 handled"));
            first.close();
        }

        App second = start(Operator.CONSOLE, Operator.ANONYMOUS);

        assertThat(confirmation).contains("Cancel over 20,000 jobs?");
        eventually(() -> assertThat(new Operator(second).page("/actions"))
                .contains("Finished: 20,001 of 20,001 handled, 20,001 changed"));
        assertThat(second.job(later).status()).isEqualTo(JobStatus.READY);
    }
}
