package dev.rowcall.console;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.JobPage;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.JobSummary;
import dev.rowcall.inspect.Diagnostics;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.web.servlet.function.ServerResponse;

/** The search for jobs. */
public final class JobPages implements ConsoleSection {

    private static final int PAGE = 50;

    record Choice(String option, boolean chosen) {}

    record Line(JobSummary job, Optional<String> error, boolean notDue) {}

    private final JobAdmin admin;
    private final Diagnostics diagnostics;
    private final SingleJobPages single;

    public JobPages(JobQueue jobs, JobAdmin admin, Diagnostics diagnostics) {
        this.admin = admin;
        this.diagnostics = diagnostics;
        this.single = new SingleJobPages(jobs, admin, diagnostics);
    }

    @Override
    public String title() {
        return "Jobs";
    }

    @Override
    public String path() {
        return "/jobs";
    }

    @Override
    public void addRoutes(Console console) {
        console.get("/jobs", this::list);
        single.addRoutes(console);
    }

    private ServerResponse list(ConsoleRequest request) {
        JobQuery query = JobQuery.of(request);
        JobFilter filter = query.filter(admin);
        Optional<String> after = request.parameter("after");
        JobPage page =
                after.map(place -> admin.search(filter, place, PAGE)).orElseGet(() -> admin.search(filter, PAGE));

        Set<String> queues = new TreeSet<>(admin.queues());
        filter.queue().ifPresent(queues::add);
        Instant now = diagnostics.now();
        return request.show(
                "jobs",
                "Jobs",
                Map.of(
                        "queues",
                                queues.stream()
                                        .map(name ->
                                                new Choice(name, filter.queue().equals(Optional.of(name))))
                                        .toList(),
                        "statuses",
                                Stream.concat(
                                                Stream.of(JobStatus.values()).map(JobStatus::name),
                                                JobQuery.TIMES.stream())
                                        .map(status -> new Choice(
                                                status,
                                                status.equalsIgnoreCase(
                                                        query.fields().get("status"))))
                                        .toList(),
                        "query", query,
                        "lines",
                                page.jobs().stream()
                                        .map(job -> new Line(
                                                job,
                                                job.errorStart().map(request::visibleError),
                                                job.status() == JobStatus.READY
                                                        && job.runAt().isAfter(now)))
                                        .toList(),
                        "next", page.next().orElse(""),
                        "retryAll",
                                offersAll(query, page, JobQuery.RETRYABLE)
                                        && (page.next().isPresent()
                                                || !diagnostics
                                                        .retryable(page.jobs())
                                                        .isEmpty()),
                        "cancelAll", offersAll(query, page, JobQuery.CANCELLABLE)));
    }

    private static boolean offersAll(JobQuery query, JobPage page, Set<JobStatus> statuses) {
        return query.isNarrow() && page.jobs().stream().map(JobSummary::status).anyMatch(statuses::contains);
    }
}
