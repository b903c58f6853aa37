package dev.rowcall.console;

import dev.rowcall.BulkAction;
import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.JobPage;
import dev.rowcall.JobStatus;
import dev.rowcall.JobSummary;
import dev.rowcall.engine.Ticker;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.util.Assert;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.util.UriUtils;

/** Lists and single jobs, and retrying and cancelling them. */
public final class JobPages implements ConsoleSection {
    private static final int PAGE = 50;
    private static final int IDS_PER_SEARCH = 5_000;
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Set<JobStatus> RETRYABLE = EnumSet.of(JobStatus.FAILED, JobStatus.CANCELLED);
    private static final Set<JobStatus> CANCELLABLE =
            EnumSet.of(JobStatus.WAITING, JobStatus.READY, JobStatus.PROCESSING);

    record Choice(String option, boolean chosen) {}

    private final JobAdmin jobs;

    public JobPages(JobAdmin jobs) {
        this.jobs = jobs;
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
        console.get("/jobs/{action:retry|cancel}", this::confirmAll);
        console.post("/jobs/{action:retry|cancel}", this::changeAll);
        console.get("/jobs/" + Console.ID, this::show);
        console.post("/jobs/" + Console.ID + "/{action:retry|cancel}", this::change);
    }

    ServerResponse list(ConsoleRequest request) {
        JobFilter filter = filter(request);
        Optional<String> after = request.parameter("after");
        JobPage page = after.map(place -> jobs.search(filter, place, PAGE)).orElseGet(() -> jobs.search(filter, PAGE));
        List<JobSummary> byId = filter.key()
                .filter(text -> after.isEmpty() && text.matches("\\d{1,18}"))
                .map(id -> jobs.search(JobFilter.all().withIds(List.of(Long.valueOf(id))), 1)
                        .jobs())
                .orElse(List.of());
        Set<String> queues = new TreeSet<>(jobs.queues());
        request.parameter("queue").ifPresent(queues::add);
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
                                Stream.of(JobStatus.values())
                                        .map(status -> new Choice(
                                                status.name(), filter.status().equals(Optional.of(status))))
                                        .toList(),
                        "text", filter.key().orElse(""),
                        "query", query(filter),
                        "jobs",
                                Stream.concat(byId.stream(), page.jobs().stream())
                                        .distinct()
                                        .toList(),
                        "next", page.next().orElse(""),
                        "retryAll", offersAll(filter, page, RETRYABLE),
                        "cancelAll", offersAll(filter, page, CANCELLABLE)));
    }

    ServerResponse show(ConsoleRequest request) {
        return jobs.find(request.id())
                .map(job -> request.show(
                        "job",
                        "Job " + job.id(),
                        Map.of(
                                "job", job,
                                "headerLines",
                                        job.headers().entrySet().stream()
                                                .map(header -> header.getKey() + ": " + header.getValue())
                                                .toList(),
                                "retry", RETRYABLE.contains(job.status()),
                                "cancel", CANCELLABLE.contains(job.status()))))
                .orElseGet(() ->
                        request.refuse(HttpStatus.NOT_FOUND, "There is no such job. Its retention may have passed."));
    }

    ServerResponse change(ConsoleRequest request) {
        boolean retry = request.variable("action").equals("retry");
        String notice =
                retry ? "The job runs again." : "The job is cancelled. If it is running, its handler is being told.";
        boolean changed = retry ? jobs.retry(request.id()) : jobs.cancel(request.id());
        return request.done(
                "/jobs/" + request.id(),
                changed
                        ? notice
                        : "Nothing was changed: its status is another by now, or another job holds its unique key.");
    }

    /** Asks whether to change the jobs that match at this moment. */
    ServerResponse confirmAll(ConsoleRequest request) {
        JobFilter filter = filter(request);
        boolean retry = request.variable("action").equals("retry");
        long[] ids = matching(narrow(filter), retry ? RETRYABLE : CANCELLABLE);
        String count = Views.count(ids.length, Long.MAX_VALUE) + (ids.length == 1 ? " job" : " jobs");
        return request.show(
                "confirm",
                (retry ? "Retry " : "Cancel ") + count + "?",
                Map.of(
                        "action",
                        request.variable("action"),
                        "retry",
                        retry,
                        "filter",
                        filter,
                        "count",
                        count,
                        "capped",
                        ids.length == JobIds.MOST,
                        "ids",
                        ids.length == 0 ? "" : JobIds.write(ids),
                        "query",
                        query(filter)));
    }

    /** Changes the jobs that were confirmed or, for a program that posts no list, those that match at this moment. */
    ServerResponse changeAll(ConsoleRequest request) {
        JobFilter filter = filter(request);
        boolean retry = request.variable("action").equals("retry");
        JobFilter chosen = request.parameter("ids")
                .map(ids ->
                        filter.withIds(LongStream.of(JobIds.read(ids)).boxed().toList()))
                .orElseGet(() -> narrow(filter));
        long id = retry ? jobs.retryAll(chosen) : jobs.cancelAll(chosen);
        Supplier<Optional<BulkAction>> finished =
                () -> jobs.findBulkAction(id).filter(bulk -> bulk.finishedAt().isPresent());
        Ticker.system().await(() -> finished.get().isPresent(), PATIENCE);
        String notice = finished.get()
                .map(bulk -> "Jobs %s: %s."
                        .formatted(retry ? "retried" : "cancelled", Views.count(bulk.changed(), Long.MAX_VALUE)))
                .orElse("There are many, so the nodes go on with them in the background.");
        return request.done("/jobs?" + query(filter), notice);
    }

    /** By rising id. */
    private long[] matching(JobFilter filter, Set<JobStatus> statuses) {
        return Stream.iterate(
                        jobs.search(filter, IDS_PER_SEARCH),
                        Objects::nonNull,
                        page -> page.next()
                                .map(place -> jobs.search(filter, place, IDS_PER_SEARCH))
                                .orElse(null))
                .flatMap(page -> page.jobs().stream())
                .filter(job -> statuses.contains(job.status()))
                .mapToLong(JobSummary::id)
                .limit(JobIds.MOST)
                .sorted()
                .distinct()
                .toArray();
    }

    private static boolean offersAll(JobFilter filter, JobPage page, Set<JobStatus> statuses) {
        return isNarrow(filter) && page.jobs().stream().map(JobSummary::status).anyMatch(statuses::contains);
    }

    private static JobFilter narrow(JobFilter filter) {
        Assert.isTrue(isNarrow(filter), "Choose a status or a key first");
        return filter;
    }

    private static boolean isNarrow(JobFilter filter) {
        return filter.status().isPresent() || filter.key().isPresent();
    }

    private static JobFilter filter(ConsoleRequest request) {
        JobFilter filter = JobFilter.all();
        filter = request.parameter("queue").map(filter::withQueue).orElse(filter);
        filter = request.parameter("status")
                .map(JobStatus::valueOf)
                .map(filter::withStatus)
                .orElse(filter);
        return request.parameter("text").map(filter::withKey).orElse(filter);
    }

    private static String query(JobFilter filter) {
        Function<Optional<?>, String> encoded =
                value -> UriUtils.encode(value.map(Object::toString).orElse(""), StandardCharsets.UTF_8);
        return "queue=%s&status=%s&text=%s"
                .formatted(encoded.apply(filter.queue()), encoded.apply(filter.status()), encoded.apply(filter.key()));
    }
}
