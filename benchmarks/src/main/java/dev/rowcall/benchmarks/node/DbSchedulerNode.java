package dev.rowcall.benchmarks.node;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.jdbc.AutodetectJdbcCustomization;
import com.github.kagkarlsson.scheduler.jdbc.JdbcCustomization;
import com.github.kagkarlsson.scheduler.jdbc.MySQL8JdbcCustomization;
import com.github.kagkarlsson.scheduler.serializer.Serializer;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.CustomTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.json.JsonMapper;

/** db-scheduler with lock-and-fetch, refilling to 20 jobs a thread when 4 a thread are left. */
final class DbSchedulerNode implements Contender {

    /** Its documented table, without the index that only priorities need. */
    private static final String TABLE = """
            create table scheduled_tasks (
                task_name text, task_instance text, primary key (task_name, task_instance), task_data bytea,
                execution_time timestamptz not null, version bigint not null, priority smallint,
                picked boolean not null, picked_by text, last_heartbeat timestamptz,
                last_success timestamptz, last_failure timestamptz, consecutive_failures int);
            create index on scheduled_tasks (execution_time);
            create index on scheduled_tasks (last_heartbeat)
            """;

    private static final String MYSQL_TABLE = """
            create table scheduled_tasks (
                task_name varchar(100), task_instance varchar(100), primary key (task_name, task_instance),
                task_data mediumblob, execution_time timestamp(6) not null, version bigint not null, priority smallint,
                picked boolean not null, picked_by varchar(50), last_heartbeat timestamp(6) null,
                last_success timestamp(6) null, last_failure timestamp(6) null, consecutive_failures int,
                key (execution_time), key (last_heartbeat))
            """;

    private final DataSource dataSource;
    private final int threads;
    private final JdbcCustomization statements;
    private final CustomTask<byte[]> work;
    private final SchedulerClient client;
    private final JsonMapper json = JsonMapper.shared();
    private @Nullable Scheduler scheduler;

    DbSchedulerNode(DataSource pool, int threads, boolean transactional) {
        this.dataSource = transactional ? new TransactionAwareDataSourceProxy(pool) : pool;
        this.threads = threads;
        JdbcTemplate jdbc = new JdbcTemplate(pool);
        boolean postgres = String.valueOf(jdbc.queryForObject("select version()", String.class))
                .startsWith("PostgreSQL");
        jdbc.execute(postgres ? TABLE : MYSQL_TABLE);
        // Its own choice for MariaDB has no lock-and-fetch, though MariaDB takes that of MySQL.
        this.statements = postgres ? new AutodetectJdbcCustomization(pool, true) : new MySQL8JdbcCustomization(true);
        TransactionTemplate transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
        this.work = Tasks.custom("work", byte[].class).execute((instance, context) -> {
            Task task = json.readValue(instance.getData(), Task.class);
            Tally.handle(task);
            if (!transactional) {
                return (result, execution) -> execution.remove();
            }
            return (result, execution) -> transactions.executeWithoutResult(transaction -> {
                jdbc.update("insert into ledger values (?)", task.number());
                execution.remove();
            });
        });
        this.client = SchedulerClient.Builder.create(pool, work)
                .serializer(new AsIs())
                .build();
    }

    @Override
    public void start() {
        scheduler = Scheduler.create(dataSource, work)
                .threads(threads)
                .serializer(new AsIs())
                .jdbcCustomization(statements)
                .pollUsingLockAndFetch(4.0, 20.0)
                .pollingInterval(Duration.ofMillis(100))
                .build();
        scheduler.start();
    }

    @Override
    public void stop() {
        Objects.requireNonNull(scheduler).stop();
    }

    @Override
    public void enqueue(List<Task> tasks) {
        Stream<TaskInstance<?>> instances = tasks.stream()
                .map(task -> work.instance(Integer.toString(task.number()), json.writeValueAsBytes(task)));
        client.scheduleBatch(instances, Instant.now());
    }

    /** The payload is JSON already, as the other contenders' is. */
    private static final class AsIs implements Serializer {

        @Override
        public byte[] serialize(Object data) {
            return (byte[]) data;
        }

        @Override
        public <T> T deserialize(Class<T> type, byte[] data) {
            return type.cast(data);
        }
    }
}
