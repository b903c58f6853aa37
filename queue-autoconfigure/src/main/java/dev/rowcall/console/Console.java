package dev.rowcall.console;

import dev.rowcall.engine.Errors;
import jakarta.persistence.PersistenceException;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/** The console's routes, each behind the check of access and, if it changes something, of the CSRF token. */
public final class Console {
    private static final String ID = "{id:\\d{1,18}}";

    private final ConsoleAccess access;
    private final RouterFunctions.Builder routes = RouterFunctions.route();

    private Console(ConsoleAccess access) {
        this.access = access;
    }

    public static RouterFunction<ServerResponse> routes(
            ConsoleAccess access, OverviewPages overview, JobPages jobs, @Nullable NewsletterPages newsletters) {
        Console console = new Console(access);
        Map.of("css", "text/css", "js", "text/javascript")
                .forEach((ending, type) -> console.get(
                        "/console." + ending,
                        request -> Views.respond(
                                ServerResponse.ok().header("Cache-Control", "private, max-age=600"),
                                type,
                                Views.file("console." + ending))));
        console.get("", overview::show);
        console.get("/", overview::show);
        console.post("/queues/{queue}/{action:pause|resume}", overview::pauseOrResume);
        console.post("/schedules/{name}/run", overview::runSchedule);
        console.get("/jobs", jobs::list);
        console.get("/jobs/{action:retry|cancel}", jobs::confirmAll);
        console.post("/jobs/{action:retry|cancel}", jobs::changeAll);
        console.get("/jobs/" + ID, jobs::show);
        console.post("/jobs/" + ID + "/{action:retry|cancel}", jobs::change);
        if (newsletters == null) {
            console.get(
                    "/newsletters",
                    request -> request.refuse(
                            HttpStatus.NOT_FOUND, "Newsletters are switched off by rowcall.newsletter.enabled."));
        } else {
            console.get("/newsletters", newsletters::list);
            console.get("/newsletters/" + ID, newsletters::show);
            console.get("/newsletters/" + ID + "/results.csv", newsletters::export);
            console.post(
                    "/newsletters/" + ID + "/{action:pause|resume|cancel|retry|try-now|fail-refused}",
                    newsletters::act);
        }
        return console.routes.build();
    }

    private void get(String path, Function<ConsoleRequest, ServerResponse> page) {
        routes.GET(ConsoleRequest.PATH + path, http -> handle(http, page));
    }

    private void post(String path, Function<ConsoleRequest, ServerResponse> action) {
        routes.POST(
                ConsoleRequest.PATH + path,
                http -> handle(
                        http,
                        request -> request.isFromOurForm()
                                ? action.apply(request)
                                : request.refuse(
                                        HttpStatus.FORBIDDEN,
                                        "The form is out of date or came from another site, so nothing was changed. Load the page again.")));
    }

    private ServerResponse handle(ServerRequest http, Function<ConsoleRequest, ServerResponse> page) {
        access.check(http.servletRequest());
        ConsoleRequest request = new ConsoleRequest(http, access);
        try {
            return page.apply(request);
        } catch (IllegalArgumentException badInput) {
            return request.refuse(HttpStatus.BAD_REQUEST, String.valueOf(badInput.getMessage()));
        } catch (DataAccessException | PersistenceException outage) {
            return request.refuse(
                    HttpStatus.SERVICE_UNAVAILABLE, "The database did not answer: " + Errors.words(outage));
        }
    }
}
