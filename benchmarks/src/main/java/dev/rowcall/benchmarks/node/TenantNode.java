package dev.rowcall.benchmarks.node;

import com.zaxxer.hikari.HikariDataSource;
import dev.rowcall.JobQueue;
import dev.rowcall.QueueDatabaseRegistry;
import dev.rowcall.QueueListener;
import dev.rowcall.job.Databases;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Rowcall with tenants, which are numbered from 0: first the schemas of its own database, and then further servers. */
public final class TenantNode extends SpringNode {

    /** What the setting for the number of schemas begins with. */
    public static final String SCHEMAS = "schemas:";

    /** What a setting for a further server's JDBC URL begins with. */
    public static final String SERVER = "server:";

    private static final int PAUSE_MILLIS = 10;

    static class Listener extends RowcallNode.Listener {
        @QueueListener(value = "yearly", cron = "0 0 0 1 7 *")
        void yearly() {}
    }

    private final JobQueue jobs;
    private int tenants;

    TenantNode(String url, int threads, List<String> settings) {
        super(withRowcall(Listener.class).properties("rowcall.queues.work.concurrency=" + threads), url, settings);
        jobs = context.getBean(JobQueue.class);
        QueueDatabaseRegistry registry = context.getBean(QueueDatabaseRegistry.class);
        for (int schemas = values(settings, SCHEMAS).mapToInt(Integer::parseInt).sum(); tenants < schemas; tenants++) {
            registry.register(name(tenants), context.getBean(DataSource.class), name(tenants));
        }
        values(settings, SERVER).forEach(server -> {
            HikariDataSource pool = new HikariDataSource();
            pool.setJdbcUrl(server);
            registry.register(name(tenants++), pool);
        });
        Databases databases = context.getBean(Databases.class);
        await(() -> databases.open().stream()
                        .filter(database ->
                                !database.isMain() && database.engine().isRunning())
                        .filter(database -> !database.engine().settings().worker()
                                || !database.engine().hasMissedHints())
                        .count()
                == tenants);
    }

    /** Evenly over all tenants. */
    @Override
    public void enqueue(List<Task> tasks) {
        tasks.stream()
                .collect(Collectors.groupingBy(task -> name(task.number() % tenants)))
                .forEach((tenant, some) -> jobs.in(tenant).enqueueAll("work", some));
    }

    @Override
    public void other(String command, List<Task> tasks, int argument) throws Exception {
        switch (command) {
            case "enqueue-in" -> jobs.in(name(argument)).enqueueAll("work", tasks);
            case "ping-others" -> {
                for (Task task : tasks) {
                    Tally.note(task.number());
                    jobs.in(name(1 + task.number() % (tenants - 1))).enqueue("work", task);
                    Thread.sleep(Math.max(argument, PAUSE_MILLIS));
                }
            }
            case "await-commits" ->
                await(() -> context.getBean(MeterRegistry.class)
                                .get("rowcall.outcomes")
                                .tags("queue", "work", "outcome", "done")
                                .counter()
                                .count()
                        >= (double) Tally.handled());
            default -> super.other(command, tasks, argument);
        }
    }

    private static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(Duration.ofMillis(PAUSE_MILLIS).toNanos());
        }
    }

    private static Stream<String> values(List<String> settings, String prefix) {
        return settings.stream()
                .filter(setting -> setting.startsWith(prefix))
                .map(setting -> setting.substring(prefix.length()));
    }

    private static String name(int tenant) {
        return "t" + tenant;
    }
}
