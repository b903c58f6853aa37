package dev.rowcall.console;

import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.inspect.JobSearch;
import dev.rowcall.store.Database;
import dev.rowcall.store.JobLine;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.util.Assert;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.util.UriUtils;

/** Lists and single jobs, and retrying and cancelling them. */
public final class JobPages implements ConsoleSection {
    private static final int PAGE = 50;
    private static final Set<JobStatus> RETRYABLE = EnumSet.of(JobStatus.FAILED, JobStatus.CANCELLED);
    private static final Set<JobStatus> CANCELLABLE =
            EnumSet.of(JobStatus.WAITING, JobStatus.READY, JobStatus.PROCESSING);

    record Choice(String option, boolean chosen) {}

    private final Database database;
    private final JobQueue jobs;
    private final BulkChanges bulk;

    public JobPages(Database database, JobQueue jobs, BulkChanges bulk) {
        this.database = database;
        this.jobs = jobs;
        this.bulk = bulk;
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
        JobSearch search = search(request);
        JobLine.Place after =
                request.parameter("after").map(JobLine.Place::parse).orElse(null);
        List<JobLine> found = database.inEngineTransaction(tx -> search.page(tx, after, PAGE + 1));
        List<JobLine> byId = after == null ? database.inEngineTransaction(search::byId) : List.of();
        Set<String> queues =
                database.inEngineTransaction(tx -> new TreeSet<>(tx.scans().jobQueues()));
        request.parameter("queue").ifPresent(queues::add);
        return request.show(
                "jobs",
                "Jobs",
                Map.of(
                        "queues",
                                queues.stream()
                                        .map(name -> new Choice(name, name.equals(search.queue())))
                                        .toList(),
                        "statuses",
                                Stream.of(JobStatus.values())
                                        .map(status -> new Choice(status.name(), status == search.status()))
                                        .toList(),
                        "text", Objects.toString(search.text(), ""),
                        "query", query(search),
                        "jobs",
                                Stream.concat(byId.stream(), found.stream().limit(PAGE))
                                        .distinct()
                                        .toList(),
                        "next",
                                found.size() > PAGE
                                        ? found.get(PAGE - 1).place().toString()
                                        : "",
                        "retryAll",
                                isNarrow(search)
                                        && found.stream().map(JobLine::status).anyMatch(RETRYABLE::contains),
                        "cancelAll",
                                isNarrow(search)
                                        && found.stream().map(JobLine::status).anyMatch(CANCELLABLE::contains)));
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
        JobSearch search = search(request);
        boolean retry = request.variable("action").equals("retry");
        long[] ids = matching(search, retry);
        String count = Views.count(ids.length, Long.MAX_VALUE) + (ids.length == 1 ? " job" : " jobs");
        return request.show(
                "confirm",
                (retry ? "Retry " : "Cancel ") + count + "?",
                Map.of(
                        "action",
                        request.variable("action"),
                        "retry",
                        retry,
                        "search",
                        search,
                        "count",
                        count,
                        "capped",
                        ids.length == JobIds.MOST,
                        "ids",
                        ids.length == 0 ? "" : JobIds.write(ids),
                        "query",
                        query(search)));
    }

    /** Changes the jobs that were confirmed or, for a program that posts no list, those that match at this moment. */
    ServerResponse changeAll(ConsoleRequest request) {
        JobSearch search = search(request);
        boolean retry = request.variable("action").equals("retry");
        long[] ids = request.parameter("ids").map(JobIds::read).orElseGet(() -> matching(search, retry));
        String notice = bulk.apply(ids, retry ? jobs::retry : jobs::cancel)
                .map(count ->
                        "Jobs %s: %s.".formatted(retry ? "retried" : "cancelled", Views.count(count, Long.MAX_VALUE)))
                .orElse("There are many, so this node goes on with them in the background.");
        return request.done("/jobs?" + query(search), notice);
    }

    private long[] matching(JobSearch search, boolean retry) {
        Assert.isTrue(isNarrow(search), "Choose a status or a key first");
        return bulk.find(search, retry ? RETRYABLE : CANCELLABLE);
    }

    private static boolean isNarrow(JobSearch search) {
        return search.status() != null || search.text() != null;
    }

    private static JobSearch search(ConsoleRequest request) {
        return new JobSearch(
                request.parameter("queue").orElse(null),
                request.parameter("status").map(JobStatus::valueOf).orElse(null),
                request.parameter("text").orElse(null));
    }

    private static String query(JobSearch search) {
        Function<@Nullable Object, String> encoded =
                value -> UriUtils.encode(Objects.toString(value, ""), StandardCharsets.UTF_8);
        return "queue=%s&status=%s&text=%s"
                .formatted(encoded.apply(search.queue()), encoded.apply(search.status()), encoded.apply(search.text()));
    }
}
