package dev.rowcall.console;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.JobStatus;
import dev.rowcall.JobSummary;
import dev.rowcall.inspect.Diagnostics;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.web.servlet.function.ServerResponse;

/** The latest failed jobs, grouped by queue and error. */
public final class FailurePages implements ConsoleSection {

    private static final int SHOWN = 100;
    private static final int LEAST_PER_QUEUE = 100;

    /** With {@code whole}, the group's queue has no failures but those that were read. */
    record Line(FailureGroup group, boolean whole, boolean retryable) {

        int size() {
            return group.jobs().size();
        }

        String count() {
            return Views.count(size(), whole ? Long.MAX_VALUE : 0);
        }

        JobQuery query() {
            return JobQuery.of(group.latest().queue(), "FAILED");
        }

        String encodedError() {
            return Views.encode(group.error());
        }
    }

    private final JobAdmin admin;
    private final Diagnostics diagnostics;

    public FailurePages(JobAdmin admin, Diagnostics diagnostics) {
        this.admin = admin;
        this.diagnostics = diagnostics;
    }

    @Override
    public String title() {
        return "Failures";
    }

    @Override
    public String path() {
        return "/failures";
    }

    @Override
    public void addRoutes(Console console) {
        console.get("/failures", this::show);
    }

    private ServerResponse show(ConsoleRequest request) {
        List<JobFilter> queues = request.parameter("queue").map(List::of).orElseGet(admin::queues).stream()
                .map(FailurePages::failedIn)
                .filter(filter -> !admin.search(filter, 1).jobs().isEmpty())
                .toList();
        int perQueue = Math.max(LEAST_PER_QUEUE, JobSample.MOST / Math.max(1, queues.size()));
        List<Line> lines = queues.stream()
                .map(filter -> JobSample.read(admin, filter, perQueue))
                .flatMap(sample -> lines(request, sample))
                .sorted(Comparator.comparingInt(Line::size)
                        .thenComparing(line -> line.group().latest().changedAt())
                        .reversed())
                .toList();
        return request.show(
                "failures",
                title(),
                Map.of(
                        "lines", lines.subList(0, Math.min(SHOWN, lines.size())),
                        "more", lines.size() > SHOWN ? Views.count(lines.size() - SHOWN) : "",
                        "perQueue", lines.stream().allMatch(Line::whole) ? "" : Views.count(perQueue)));
    }

    private Stream<Line> lines(ConsoleRequest request, JobSample sample) {
        Set<Long> retryable = Set.copyOf(diagnostics.retryable(sample.jobs()));
        return FailureGroup.of(sample.jobs(), request::visibleError).stream()
                .map(group -> new Line(
                        group,
                        sample.whole(),
                        group.jobs().stream().map(JobSummary::id).anyMatch(retryable::contains)));
    }

    private static JobFilter failedIn(String queue) {
        return JobFilter.all().withQueue(queue).withStatus(JobStatus.FAILED);
    }
}
