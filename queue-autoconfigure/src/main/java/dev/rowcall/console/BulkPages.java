package dev.rowcall.console;

import dev.rowcall.BulkAction;
import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.JobStatus;
import dev.rowcall.JobSummary;
import dev.rowcall.inspect.Diagnostics;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.util.Assert;
import org.springframework.web.servlet.function.ServerResponse;

/** Retrying and cancelling all jobs that match, and the progress of such actions. */
public final class BulkPages implements ConsoleSection {

    private static final int SHOWN = 50;

    /** So that the page which follows a small action shows its end. */
    private static final Duration PATIENCE = Duration.ofMillis(500);

    record Line(BulkAction action) {

        boolean totalIsZero() {
            return action.total() == 0;
        }

        String totalJobs() {
            return Views.count(action.total());
        }

        String handledJobs() {
            return Views.count(action.handled());
        }

        String changedJobs() {
            return Views.count(action.changed());
        }

        String leftJobs() {
            long left = action.handled() - action.changed() - action.askedToStop();
            return left == 0 ? "" : Views.count(left);
        }

        String stoppingJobs() {
            return action.askedToStop() == 0 ? "" : Views.count(action.askedToStop());
        }

        String state() {
            return action.stopped() ? "Stopped" : action.finishedAt().isPresent() ? "Finished" : "Under way";
        }
    }

    /** How many of an action's jobs have a status by now. */
    record Standing(JobStatus status, String count) {}

    private final JobAdmin admin;
    private final Diagnostics diagnostics;

    public BulkPages(JobAdmin admin, Diagnostics diagnostics) {
        this.admin = admin;
        this.diagnostics = diagnostics;
    }

    @Override
    public String title() {
        return "Bulk actions";
    }

    @Override
    public String path() {
        return "/actions";
    }

    @Override
    public void addRoutes(Console console) {
        console.get("/jobs/{action:retry|cancel}", this::confirm);
        console.post("/jobs/{action:retry|cancel}", this::begin);
        console.get(
                "/actions",
                request -> request.show(
                        "actions",
                        title(),
                        Map.of(
                                "lines",
                                admin.bulkActions(SHOWN).stream().map(Line::new).toList())));
        console.get("/actions/" + Console.ID, this::show);
        console.post(
                "/actions/" + Console.ID + "/stop",
                request -> request.done(
                        "/actions/" + request.id(),
                        admin.stopBulkAction(request.id())
                                ? "The bulk action " + request.id() + " was stopped."
                                : "The bulk action had ended already."));
    }

    /** The form names the jobs that match at this moment. If they are too many for that, it names the moment. */
    private ServerResponse confirm(ConsoleRequest request) {
        JobQuery query = narrow(JobQuery.of(request));
        boolean retry = request.variable("action").equals("retry");
        Set<JobStatus> statuses = retry ? JobQuery.RETRYABLE : JobQuery.CANCELLABLE;
        // A count by a guessed error would tell a viewer of its text.
        Optional<String> error = request.exactParameter("error").filter(text -> request.mayAct());
        Instant now = diagnostics.now();
        JobSample sample = JobSample.read(admin, query.filter(admin), JobSample.MOST);
        List<JobSummary> matching = sample.jobs().stream()
                .filter(job -> statuses.contains(job.status()))
                .filter(job ->
                        error.map(text -> FailureGroup.includes(text, job)).orElse(true))
                .toList();
        List<Long> able = retry
                ? diagnostics.retryable(matching)
                : matching.stream().map(JobSummary::id).toList();
        List<String> ids = able.stream().distinct().map(String::valueOf).toList();
        boolean byTime = !sample.whole() && error.isEmpty();
        String count = (byTime ? "over " : "") + Views.count(ids.size()) + (ids.size() == 1 ? " job" : " jobs");
        return request.show(
                "confirm",
                (retry ? "Retry " : "Cancel ") + count + "?",
                Map.of(
                        "action",
                        request.variable("action"),
                        "retry",
                        retry,
                        "undone",
                        matching.size() == able.size() ? "" : Views.count(matching.size() - able.size()),
                        "query",
                        query,
                        "error",
                        error,
                        "count",
                        count,
                        "among",
                        sample.whole() || byTime ? "" : Views.count(JobSample.MOST),
                        "any",
                        byTime || !ids.isEmpty(),
                        "ids",
                        byTime ? "" : String.join(".", ids),
                        "before",
                        byTime ? Long.toString(now.toEpochMilli()) : ""));
    }

    /** Changes the jobs that were confirmed or, for a program that names none, those that match at this moment. */
    private ServerResponse begin(ConsoleRequest request) {
        JobQuery query = JobQuery.of(request);
        JobFilter matching = query.filter(admin);
        JobFilter filter = request.number("before")
                .map(Instant::ofEpochMilli)
                .map(matching::withChangedBefore)
                .orElse(matching);
        Optional<List<Long>> ids = request.parameter("ids").map(BulkPages::idsIn);
        if (ids.isEmpty()) {
            narrow(query);
        }
        JobFilter chosen = ids.map(filter::withIds).orElse(filter);
        long id = request.variable("action").equals("retry") ? admin.retryAll(chosen) : admin.cancelAll(chosen);
        Ticker.system()
                .await(
                        () -> admin.findBulkAction(id)
                                .flatMap(BulkAction::finishedAt)
                                .isPresent(),
                        PATIENCE);
        return request.done("/actions/" + id, "The bulk action " + id + " was stored.");
    }

    private ServerResponse show(ConsoleRequest request) {
        return admin.findBulkAction(request.id())
                .map(action -> show(request, action))
                .orElseGet(() -> request.refuse(
                        HttpStatus.NOT_FOUND, "There is no such bulk action. They are kept for a week."));
    }

    private ServerResponse show(ConsoleRequest request, BulkAction action) {
        List<Standing> now = admin.count(JobFilter.all().withBulkAction(action.id())).entrySet().stream()
                .filter(count -> count.getValue() > 0)
                .map(count -> new Standing(count.getKey(), Views.count(count.getValue())))
                .toList();
        boolean moving = action.finishedAt().isEmpty()
                || now.stream().map(Standing::status).anyMatch(JobQuery.CANCELLABLE::contains);
        return request.show(
                "action", "Bulk action " + action.id(), Map.of("line", new Line(action), "now", now, "moving", moving));
    }

    private static List<Long> idsIn(String text) {
        try {
            return Stream.of(text.split("\\.", -1)).map(Long::valueOf).toList();
        } catch (NumberFormatException damaged) {
            throw new IllegalArgumentException("The form's list of jobs is damaged. Load the page again", damaged);
        }
    }

    private static JobQuery narrow(JobQuery query) {
        Assert.isTrue(query.isNarrow(), "Choose more than a queue first, such as a status");
        return query;
    }
}
