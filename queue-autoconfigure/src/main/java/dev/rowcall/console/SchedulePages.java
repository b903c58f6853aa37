package dev.rowcall.console;

import dev.rowcall.JobAdmin;
import dev.rowcall.ScheduleInfo;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.util.Assert;
import org.springframework.web.servlet.function.ServerResponse;

/** The recurring jobs, and what can be done to them. */
public final class SchedulePages implements ConsoleSection {

    private static final int PAGE = 50;

    private final JobAdmin admin;

    public SchedulePages(JobAdmin admin) {
        this.admin = admin;
    }

    @Override
    public String title() {
        return "Schedules";
    }

    @Override
    public String path() {
        return "/schedules";
    }

    @Override
    public void addRoutes(Console console) {
        console.get("/schedules", this::list);
        console.post("/schedules/{name}/run", this::run);
        console.post("/schedules/{name}/{action:pause|resume}", this::pauseOrResume);
    }

    private ServerResponse list(ConsoleRequest request) {
        String text = request.parameter("text").orElse("");
        String after = request.parameter("after").orElse("");
        Optional<String> tag = request.parameter("tag");
        Assert.isTrue(tag.isEmpty() || text.isEmpty(), "Search by a name or by a tag, and not by both");
        List<ScheduleInfo> found = tag.map(its -> admin.schedulesWithTag(its, after, PAGE + 1))
                .orElseGet(() -> admin.searchSchedules(text, after, PAGE + 1));
        return request.show(
                "schedules",
                title(),
                Map.of(
                        "text",
                        text,
                        "tag",
                        tag,
                        "here",
                        query(request, after),
                        "schedules",
                        found.subList(0, Math.min(PAGE, found.size())),
                        "next",
                        found.size() > PAGE ? query(request, found.get(PAGE - 1).name()) : ""));
    }

    private ServerResponse run(ConsoleRequest request) {
        return admin.runSchedule(request.variable("name"))
                .map(job -> request.done(
                        "/jobs/" + job, "This job is its run. If an earlier run had not ended, it is that one."))
                .orElseGet(() -> request.refuse(HttpStatus.NOT_FOUND, "There is no such schedule."));
    }

    private ServerResponse pauseOrResume(ConsoleRequest request) {
        String name = request.variable("name");
        boolean pause = request.variable("action").equals("pause");
        boolean changed = pause ? admin.pauseSchedule(name) : admin.resumeSchedule(name);
        return request.done(
                "/schedules?" + query(request, request.parameter("after").orElse("")),
                changed
                        ? "The schedule " + name + (pause ? " was paused." : " was resumed.")
                        : "Nothing was changed: it was so already, or is gone.");
    }

    private static String query(ConsoleRequest request, String after) {
        return "text=%s&tag=%s&after=%s"
                .formatted(
                        Views.encode(request.parameter("text").orElse("")),
                        Views.encode(request.parameter("tag").orElse("")),
                        Views.encode(after));
    }
}
