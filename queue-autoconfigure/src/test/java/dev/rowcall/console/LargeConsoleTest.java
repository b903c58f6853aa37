package dev.rowcall.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Every page with 5,000,000 jobs and as many recipients. Cost is counted in rows; the times are printed. */
@Tag("long")
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class LargeConsoleTest extends DatabaseTest {
    @Test
    void noPageReadsMoreThanItsBound() {
        App app = start(Operator.CONSOLE, Operator.ANONYMOUS, "rowcall.worker.enabled=false");
        database.jdbc().execute("""
                insert into rowcall_job (queue, payload, status, order_key)
                select 'queue-' || n % 3, '{}', (array['READY', 'DONE', 'FAILED', 'DONE'])[n % 4 + 1], case when n % 100 = 1 then 'key' end
                from generate_series(1, 5000000) n;
                insert into newsletter (newsletter_content) select 'Hello' from generate_series(1, 2);
                insert into newsletter_recipient (newsletter_id, newsletter_recipient_email, newsletter_recipient_status)
                select 1 + n / 4000000, n || '@example.com', (array['SENT', 'NOT_SENT', 'FAILED'])[n % 3 + 1] from generate_series(1, 5000000) n""");
        database.jdbc().execute("vacuum analyze");
        Operator operator = new Operator(app);
        operator.page("/jobs/1");

        for (String path : List.of(
                "",
                "/jobs",
                "/jobs?queue=queue-1",
                "/jobs?status=READY",
                "/jobs?status=DONE&queue=queue-2",
                "/jobs?status=PROCESSING",
                "/jobs?text=key",
                "/jobs?text=77",
                "/jobs/4000000",
                "/newsletters",
                "/newsletters/1")) {
            long before = database.rowsRead("rowcall_job") + database.rowsRead("newsletter_recipient");
            long start = System.nanoTime();
            String page = operator.page(path);
            long millis = (System.nanoTime() - start) / 1_000_000;
            Operator.next(page).filter(next -> next.startsWith("/jobs")).ifPresent(operator::page);
            app.bean(HikariDataSource.class).getHikariPoolMXBean().softEvictConnections();
            long read = database.rowsRead("rowcall_job") + database.rowsRead("newsletter_recipient") - before;
            System.out.printf("Page '%s': %d ms, %d rows read%n", path, millis, read);
            assertThat(read).as(path).isLessThan(path.startsWith("/jobs") ? 5_000 : 4_100_000);
        }
    }
}
