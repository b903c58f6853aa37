package dev.rowcall.console;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobInfo;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.inspect.Diagnostics;
import dev.rowcall.inspect.JobSituation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.function.ServerResponse;

/** One job's page, and what can be done from it. */
record SingleJobPages(JobQueue jobs, JobAdmin admin, Diagnostics diagnostics) {

    private static final int EVENTS_PER_PAGE = 200;
    private static final String UNCHANGED = "Nothing was changed. The page shows the job's state and the reason.";

    void addRoutes(Console console) {
        console.get("/jobs/" + Console.ID, this::show);
        console.post("/jobs/" + Console.ID + "/{action:retry|cancel|run-now}", this::change);
        console.post("/jobs/" + Console.ID + "/signal", this::signal);
    }

    private ServerResponse show(ConsoleRequest request) {
        return admin.find(request.id())
                .map(job -> request.show("job", "Job " + job.id(), describe(request, job)))
                .orElseGet(() ->
                        request.refuse(HttpStatus.NOT_FOUND, "There is no such job. Its retention may have passed."));
    }

    private Map<String, Object> describe(ConsoleRequest request, JobInfo job) {
        JobSituation situation = diagnostics.situationOf(job);
        boolean open = job.finishedAt().isEmpty();
        boolean notDue = open && job.runAt().isAfter(situation.queue().at());
        boolean ending =
                situation.marks().stopRequested() || situation.marks().stage().undoes();
        Optional<String> partitionLink = job.partition().map(name -> QueuePages.link(request, job.queue(), name));
        List<Timeline.Event> events = Timeline.of(job, situation.retries(), request::visibleError);
        int end = (int) Math.min(events.size(), request.number("before").orElse(Long.MAX_VALUE));
        int start = Math.max(0, end - EVENTS_PER_PAGE);

        Map<String, Object> model = new HashMap<>();
        model.put("job", job);
        model.put("open", open);
        model.put("laterRound", job.round() > 1);
        model.put("reasons", new Reasons(job, situation, partitionLink).all());
        model.put(
                "tagLinks",
                job.tags().stream()
                        .filter(tag -> request.maySee(tag))
                        .map(tag -> Map.of("tag", tag, "query", new JobQuery(Map.of("tag", tag))))
                        .toList());
        model.put("values", request.mayAct() ? StoredValues.of(job, diagnostics) : List.of());
        model.put("untaken", StoredValues.signalsOf(job));
        model.put("queueLink", QueuePages.link(job.queue()));
        model.put("partitionLink", partitionLink);
        model.put("events", events.subList(start, end));
        model.put("earlier", start == 0 ? "" : start);
        model.put("latestError", job.lastError().map(request::visibleError));
        model.put(
                "headerLines",
                job.headers().entrySet().stream()
                        .map(header -> header.getKey() + ": " + header.getValue())
                        .toList());
        model.put("retry", JobQuery.RETRYABLE.contains(job.status()) && !situation.undone());
        model.put(
                "cancel",
                (open && !ending)
                        || job.holdsOrderKey()
                        || (job.status() == JobStatus.FAILED
                                && situation.marks().stage() == Stage.RUNNING));
        model.put("runNow", notDue && job.waitingFor().isEmpty());
        model.put(
                "signalForm",
                Optional.of(SignalForm.of(job, situation).model(request))
                        .filter(form -> open && !ending && situation.marks().stage() != Stage.NEW));
        return model;
    }

    /** A notice says what was done, and not what state the job is in, since that may be another by the time it is read. */
    private ServerResponse change(ConsoleRequest request) {
        long id = request.id();
        return request.done(
                "/jobs/" + id,
                switch (request.variable("action")) {
                    case "retry" -> admin.retry(id) ? "The job was retried." : UNCHANGED;
                    case "cancel" -> admin.cancel(id) ? "The cancel was accepted." : UNCHANGED;
                    default -> admin.runNow(id) ? "The job was made due." : UNCHANGED;
                });
    }

    private ServerResponse signal(ConsoleRequest request) {
        String page = "/jobs/" + request.id();
        String tooLate = "The job has ended or is ending, so no signal was sent.";
        return request.orAgain(
                page,
                this::show,
                () -> request.done(
                        page,
                        admin.find(request.id())
                                .filter(job -> job.finishedAt().isEmpty())
                                .map(job -> SignalForm.of(job, diagnostics.situationOf(job)))
                                .filter(form -> jobs.signal(request.id(), form.name(request), form.payload(request)))
                                .map(form -> "The signal '" + form.name(request)
                                        + "' was sent. The page lists it until it is taken.")
                                .orElse(tooLate)));
    }
}
