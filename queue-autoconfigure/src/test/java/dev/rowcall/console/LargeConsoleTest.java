package dev.rowcall.console;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.rowcall.harness.App;
import dev.rowcall.harness.Product;
import dev.rowcall.testsupport.DatabaseServer;
import dev.rowcall.testsupport.TestDatabase;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every page with 5,000,000 jobs and as many recipients. Cost is counted in rows on PostgreSQL; the times are printed. */
@Tag("long")
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class LargeConsoleTest {

    private static final String FROM_A_MILLION =
            "from (select ? * 1000000 + a.n * 1000 + b.n as n from thousand a cross join thousand b) numbers";
    private static final String JOBS = """
            insert into rowcall_job (queue, payload, status, order_key, last_error, partition_key)
            select concat('queue-', n % 3), '{}', case n % 4 when 0 then 'READY' when 2 then 'FAILED' else 'DONE' end,
                   case when n % 100 = 1 then 'key' end, case when n % 4 = 2 then concat('TimeoutException: order ', n) end,
                   case when n % 3 = 0 then concat('tenant-', n % 9973) end
            """ + FROM_A_MILLION;
    private static final String RECIPIENTS = """
            insert into newsletter_recipient (newsletter_id, newsletter_recipient_email, newsletter_recipient_status)
            select case when n < 4000000 then 1 else 2 end, concat(n, '@example.com'),
                   case n % 3 when 0 then 'SENT' when 1 then 'NOT_SENT' else 'FAILED' end
            """ + FROM_A_MILLION;
    private static final List<String> LISTS = List.of(
            "/jobs",
            "/jobs?queue=queue-1",
            "/jobs?status=READY",
            "/jobs?status=DONE&queue=queue-2",
            "/jobs?status=PROCESSING",
            "/jobs?text=key",
            "/jobs?text=77",
            "/jobs/4000000",
            "/jobs/4000001",
            "/jobs/4000009",
            "/schedules",
            "/actions",
            "/queues/queue-0/partition?name=tenant-7");
    private static final List<String> SAMPLES =
            List.of("/failures", "/jobs/retry?status=FAILED", "/jobs/cancel?queue=queue-1&status=READY");
    private static final List<String> COUNTS = List.of("", "/queues/queue-0", "/newsletters", "/newsletters/1");

    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Product#standalone")
    void noPageReadsMoreThanItsBound(Product product) throws Exception {
        boolean postgres = product == Product.POSTGRESQL;
        try (DatabaseServer server = product.newServer("--innodb-buffer-pool-size=2G", "--skip-log-bin");
                TestDatabase database = server.newDatabase();
                App app =
                        new App(database.url(), Operator.CONSOLE, Operator.ANONYMOUS, "rowcall.worker.enabled=false")) {
            fill(database, postgres);
            Operator operator = new Operator(app);
            operator.page("/jobs/1");

            Map<List<String>, Integer> bounds = new LinkedHashMap<>();
            bounds.put(LISTS, 5_000);
            bounds.put(SAMPLES, 2 * JobSample.MOST);
            bounds.put(COUNTS, 4_100_000);
            LongSupplier rowsRead = () -> {
                app.bean(HikariDataSource.class).getHikariPoolMXBean().softEvictConnections();
                return postgres ? database.rowsRead("rowcall_job") + database.rowsRead("newsletter_recipient") : 0;
            };
            bounds.forEach((paths, bound) -> paths.forEach(path -> {
                long before = rowsRead.getAsLong();
                long start = System.nanoTime();
                String page = operator.page(path);
                long millis = (System.nanoTime() - start) / 1_000_000;
                Operator.next(page).filter(next -> next.startsWith("/jobs")).ifPresent(operator::page);
                if (page.contains("still being counted")) {
                    eventually(() -> assertThat(operator.page(path)).doesNotContain("still being counted"));
                }
                long read = rowsRead.getAsLong() - before;
                System.out.printf("Page '%s' on %s: %d ms, %d rows read%n", path, product, millis, read);
                assertThat(read).as(path).isLessThan(bound);
            }));
            assertThat(operator.page("/queues/queue-0")).contains("Largest partitions", ">42<");
        }
    }

    private static void fill(TestDatabase database, boolean postgres) {
        database.jdbc().execute("create table thousand (n int)");
        database.jdbc()
                .execute(IntStream.range(0, 1_000)
                        .mapToObj(n -> "(" + n + ")")
                        .collect(Collectors.joining(",", "insert into thousand values ", "")));

        database.jdbc().execute("insert into newsletter (newsletter_content) values ('Hello'), ('Hello')");
        for (int million = 0; million < 5; million++) {
            database.jdbc().update(JOBS, million);
            database.jdbc().update(RECIPIENTS, million);
        }
        database.jdbc().execute(postgres ? "vacuum analyze" : "analyze table rowcall_job, newsletter_recipient");
    }
}
