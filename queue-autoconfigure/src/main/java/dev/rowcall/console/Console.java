package dev.rowcall.console;

import dev.rowcall.task.Errors;
import jakarta.persistence.PersistenceException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/** The console's routes, each behind the check of access. An action also needs the CSRF token, and is logged with its user. */
public final class Console {
    public static final String PATH = "/rowcall";

    /** A path variable for {@link ConsoleRequest#id()}. */
    public static final String ID = "{id:\\d{1,18}}";

    private static final Logger log = LoggerFactory.getLogger(Console.class);

    private final ConsoleAccess access;
    private final RouterFunctions.Builder routes = RouterFunctions.route();

    private final List<ConsoleSection> sections;
    private final Views views = new Views();

    private Console(ConsoleAccess access, List<ConsoleSection> sections) {
        this.access = access;
        this.sections = sections;
    }

    public static RouterFunction<ServerResponse> routes(ConsoleAccess access, List<ConsoleSection> sections) {
        Console console = new Console(access, sections);
        Map.of("css", "text/css", "js", "text/javascript")
                .forEach((ending, type) -> console.get(
                        "/console." + ending,
                        request -> Views.respond(
                                ServerResponse.ok().header("Cache-Control", "private, max-age=600"),
                                type,
                                Views.file("console." + ending))));
        sections.forEach(section -> section.addRoutes(console));
        return console.routes.build();
    }

    public void get(String path, Function<ConsoleRequest, ServerResponse> page) {
        routes.GET(PATH + path, http -> answer(admit(http), page));
    }

    /** For data that a user who may only look is not to have. */
    public void download(String path, Function<ConsoleRequest, ServerResponse> file) {
        routes.GET(PATH + path, http -> act(admit(http), file));
    }

    public void post(String path, Function<ConsoleRequest, ServerResponse> action) {
        routes.POST(
                PATH + path,
                http -> act(
                        admit(http),
                        request -> request.isFromOurForm()
                                ? action.apply(request)
                                : request.refuse(
                                        HttpStatus.FORBIDDEN,
                                        "The form is out of date or came from another site, so nothing was changed. Load the page again.")));
    }

    private ConsoleRequest admit(ServerRequest http) {
        return new ConsoleRequest(http, access, sections, views);
    }

    private static ServerResponse act(ConsoleRequest request, Function<ConsoleRequest, ServerResponse> action) {
        try {
            return request.mayAct()
                    ? answer(request, action)
                    : request.refuse(HttpStatus.FORBIDDEN, "Your role may look but not act, so nothing was changed.");
        } finally {
            log.info("{}", request.describe().replaceAll("\\R|\\p{Cntrl}", " "));
        }
    }

    private static ServerResponse answer(ConsoleRequest request, Function<ConsoleRequest, ServerResponse> page) {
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
