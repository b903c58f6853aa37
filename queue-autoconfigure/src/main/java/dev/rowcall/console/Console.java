package dev.rowcall.console;

import dev.rowcall.engine.Errors;
import jakarta.persistence.PersistenceException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/** The console's routes, each behind the check of access and, if it changes something, of the CSRF token. */
public final class Console {
    /** A path variable for {@link ConsoleRequest#id()}. */
    public static final String ID = "{id:\\d{1,18}}";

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
        routes.GET(ConsoleRequest.PATH + path, http -> handle(http, page));
    }

    public void post(String path, Function<ConsoleRequest, ServerResponse> action) {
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
        ConsoleRequest request = new ConsoleRequest(http, access, sections, views);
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
