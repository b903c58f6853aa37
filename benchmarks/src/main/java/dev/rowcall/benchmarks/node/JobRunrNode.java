package dev.rowcall.benchmarks.node;

import java.util.List;
import javax.sql.DataSource;
import org.jobrunr.configuration.JobRunr;
import org.jobrunr.configuration.JobRunrConfiguration;
import org.jobrunr.jobs.lambdas.JobRequest;
import org.jobrunr.jobs.lambdas.JobRequestHandler;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.storage.sql.postgres.PostgresStorageProvider;

/** JobRunr with job requests, which spare it the analysis of a lambda, and its shortest poll interval. */
public final class JobRunrNode implements Contender {

    public record Request(int number, int millis) implements JobRequest {
        @Override
        public Class<RequestHandler> getJobRequestHandler() {
            return RequestHandler.class;
        }
    }

    public static final class RequestHandler implements JobRequestHandler<Request> {
        @Override
        public void run(Request request) {
            Tally.handle(new Task(request.number(), request.millis(), null));
        }
    }

    private final JobRunrConfiguration.JobRunrConfigurationResult jobRunr;

    JobRunrNode(DataSource pool, int threads) {
        jobRunr = JobRunr.configure()
                .useStorageProvider(new PostgresStorageProvider(pool))
                .useBackgroundJobServer(
                        BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration()
                                .andWorkerCount(threads)
                                .andPollIntervalInSeconds(5),
                        false)
                .initialize();
    }

    @Override
    public void start() {
        jobRunr.getBackgroundJobServer().start();
    }

    @Override
    public void stop() {
        jobRunr.getBackgroundJobServer().stop();
    }

    @Override
    public void enqueue(List<Task> tasks) {
        jobRunr.getJobRequestScheduler().enqueue(tasks.stream().map(task -> new Request(task.number(), task.millis())));
    }
}
