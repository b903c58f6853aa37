package dev.rowcall.benchmarks.node;

import com.zaxxer.hikari.HikariDataSource;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/**
 * Runs one contender, and answers each line of its input with one line.
 *
 * <ul>
 *   <li>{@code start}, {@code stop}: the workers.
 *   <li>{@code enqueue FIRST COUNT MILLIS}: so many jobs, numbered from the first.
 *   <li>{@code size BYTES EVERY}: gives later jobs documents of this size, and one in so many a very large one.
 *   <li>{@code millis MILLIS}: how long the handlers take for the jobs of a contender's own commands.
 *   <li>{@code count}: how many handlers have finished. {@code tally FILE}: the runs of each job, a byte each.
 *   <li>{@code threads}: how many this JVM has. {@code heap}: the megabytes that it holds.
 *   <li>{@code record}, {@code times}: start noting when jobs are sent and started; list those times.
 *   <li>{@code COMMAND FIRST COUNT ARGUMENT}: a command of the contender's own.
 * </ul>
 */
public final class NodeMain {

    /** A connection for every thread and some to spare, so that no peer waits for its pool. */
    static final int POOL = 25;

    private static final Documents DOCUMENTS = new Documents();

    private static int handlerMillis;

    private NodeMain() {}

    /** Takes the contender's name, its threads and further settings. The JDBC URL is in {@code DATABASE_URL}. */
    public static void main(String[] arguments) {
        PrintStream replies = System.out;
        System.setOut(System.err);
        try {
            Contender contender = create(
                    arguments[0],
                    Objects.requireNonNull(System.getenv("DATABASE_URL")),
                    Integer.parseInt(arguments[1]),
                    List.of(arguments).subList(2, arguments.length));
            replies.println("ready");
            BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            for (String line = commands.readLine(); line != null; line = commands.readLine()) {
                replies.println(answer(contender, List.of(line.split(" ", line.startsWith("tally") ? 2 : -1))));
            }
            System.exit(0);
        } catch (Exception error) {
            LoggerFactory.getLogger(NodeMain.class).error("The node failed", error);
            Runtime.getRuntime().halt(1);
        }
    }

    private static Contender create(String name, String url, int threads, List<String> settings) throws Exception {
        return switch (name) {
            case "ROWCALL", "BASELINE" ->
                settings.stream().anyMatch(setting -> setting.startsWith(TenantNode.SCHEMAS))
                        ? new TenantNode(url, threads, settings)
                        : settings.contains(OutboxNode.OUTBOX)
                                ? new OutboxNode(url, true, settings)
                                : new RowcallNode(url, threads, settings);
            case "MODULITH" -> new OutboxNode(url, false, settings);
            case "LIMIT" ->
                !url.startsWith("jdbc:postgresql:")
                        ? new BareMySqlNode(pool(url), settings)
                        : new BarePostgresNode(
                                pool(
                                        url + (url.contains("?") ? "&" : "?")
                                                + "options=-c%20enable_seqscan=off%20-c%20enable_bitmapscan=off%20-c%20jit=off"),
                                settings);
            case "DB_SCHEDULER" ->
                new DbSchedulerNode(pool(url), threads, settings.contains(RowcallNode.TRANSACTIONAL));
            case "JOBRUNR" -> new JobRunrNode(pool(url), threads);
            case "DBOS" -> new DbosNode(pool(url));
            case "QUARTZ" -> new QuartzNode(pool(url), threads);
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static String answer(Contender contender, List<String> words) throws Exception {
        switch (words.get(0)) {
            case "start" -> contender.start();
            case "stop" -> contender.stop();
            case "size" -> DOCUMENTS.resize(Integer.parseInt(words.get(1)), Integer.parseInt(words.get(2)));
            case "millis" -> handlerMillis = Integer.parseInt(words.get(1));
            case "record" -> Tally.record();
            case "tally" -> Tally.write(Path.of(words.get(1)));
            case "count" -> {
                return Long.toString(Tally.handled());
            }
            case "threads" -> {
                return Integer.toString(Thread.getAllStackTraces().size());
            }
            case "heap" -> {
                System.gc();
                return Long.toString((Runtime.getRuntime().totalMemory()
                                - Runtime.getRuntime().freeMemory())
                        >> 20);
            }
            case "times" -> {
                return Tally.times();
            }
            case "enqueue" -> contender.enqueue(tasks(words, Integer.parseInt(words.get(3))));
            default -> contender.other(words.get(0), tasks(words, handlerMillis), Integer.parseInt(words.get(3)));
        }
        return "";
    }

    private static List<Task> tasks(List<String> words, int millis) {
        int first = Integer.parseInt(words.get(1));
        return IntStream.range(first, first + Integer.parseInt(words.get(2)))
                .mapToObj(number -> DOCUMENTS.task(number, millis))
                .toList();
    }

    private static DataSource pool(String url) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(POOL);
        new Binder(new MapConfigurationPropertySource(poolSettings(url)))
                .bind("spring.datasource.hikari", Bindable.ofInstance(pool));
        return pool;
    }

    /** The same for each contender. On MySQL: no gap locks, a batch in one round trip, and no query before each write. */
    static Map<String, Object> poolSettings(String url) {
        return url.startsWith("jdbc:postgresql:")
                ? Map.of()
                : Map.of(
                        "spring.datasource.hikari.transaction-isolation", "TRANSACTION_READ_COMMITTED",
                        "spring.datasource.hikari.data-source-properties.rewriteBatchedStatements", "true",
                        "spring.datasource.hikari.data-source-properties.useLocalSessionState", "true");
    }
}
