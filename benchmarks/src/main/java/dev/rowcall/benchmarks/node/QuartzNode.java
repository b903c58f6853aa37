package dev.rowcall.benchmarks.node;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDataMap;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;
import org.quartz.utils.ConnectionProvider;
import org.quartz.utils.DBConnectionManager;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;

/** Quartz, clustered, acquiring a trigger per thread at a time. One stored job has a trigger for each task. */
public final class QuartzNode implements Contender {

    public static final class Work implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            JobDataMap data = context.getTrigger().getJobDataMap();
            Tally.handle(new Task(data.getIntFromString("number"), data.getIntFromString("millis"), null));
        }
    }

    private final Scheduler scheduler;
    private final JobDetail job =
            JobBuilder.newJob(Work.class).withIdentity("work").storeDurably().build();

    QuartzNode(DataSource pool, int threads) throws SchedulerException, IOException {
        new JdbcTemplate(pool)
                .execute(new ClassPathResource("org/quartz/impl/jdbcjobstore/tables_postgres.sql")
                        .getContentAsString(StandardCharsets.UTF_8));
        DBConnectionManager.getInstance().addConnectionProvider("pool", new Pool(pool));
        Properties settings = new Properties();
        Map.of(
                        "scheduler.instanceId",
                        "AUTO",
                        "scheduler.batchTriggerAcquisitionMaxCount",
                        threads,
                        "scheduler.batchTriggerAcquisitionFireAheadTimeWindow",
                        1_000,
                        "threadPool.threadCount",
                        threads,
                        "jobStore.class",
                        "org.quartz.impl.jdbcjobstore.JobStoreTX",
                        "jobStore.driverDelegateClass",
                        "org.quartz.impl.jdbcjobstore.PostgreSQLDelegate",
                        "jobStore.dataSource",
                        "pool",
                        "jobStore.isClustered",
                        true,
                        "jobStore.useProperties",
                        true,
                        // A backlog is not a misfire.
                        "jobStore.misfireThreshold",
                        Duration.ofHours(1).toMillis())
                .forEach((name, value) -> settings.setProperty("org.quartz." + name, value.toString()));
        scheduler = new StdSchedulerFactory(settings).getScheduler();
    }

    @Override
    public void start() throws SchedulerException {
        scheduler.start();
    }

    @Override
    public void stop() throws SchedulerException {
        scheduler.standby();
    }

    @Override
    public void enqueue(List<Task> tasks) throws SchedulerException {
        Set<Trigger> triggers = tasks.stream()
                .map(task -> TriggerBuilder.newTrigger()
                        .forJob(job)
                        .usingJobData("number", Integer.toString(task.number()))
                        .usingJobData("millis", Integer.toString(task.millis()))
                        .build())
                .collect(Collectors.toSet());
        scheduler.scheduleJob(job, triggers, true);
    }

    private record Pool(DataSource connections) implements ConnectionProvider {

        @Override
        public Connection getConnection() throws SQLException {
            return connections.getConnection();
        }

        @Override
        public void initialize() {}

        @Override
        public void shutdown() {}
    }
}
