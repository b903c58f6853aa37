package dev.rowcall.console;

import dev.rowcall.task.Errors;
import jakarta.persistence.PersistenceException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/** The console's routes, each behind the check of access. An action also needs the CSRF token, and is logged with its user. */
public final class Console {
    public static final String PATH = "/rowcall";

    /** A path variable for {@link ConsoleRequest#id()}. */
    public static final String ID = "{id:\\d{1,18}}";

    static final String IN = "/in/";

    private static final Logger log = LoggerFactory.getLogger(Console.class);

    private final RouterFunctions.Builder routes = RouterFunctions.route();

    private final List<ConsoleSection> sections;
    private final Site site;
    private final String prefix;
    private final String database;

    /** What the consoles of all databases share. */
    record Site(
            ConsoleAccess access,
            List<ConsoleSection.Factory> sections,
            Views views,
            BooleanSupplier severalDatabases) {}

    private Console(Site site, String database, String prefix) {
        this.site = site;
        this.database = database;
        this.prefix = prefix;
        this.sections =
                site.sections().stream().map(section -> section.of(database)).toList();
        Map.of("css", "text/css", "js", "text/javascript")
                .forEach((ending, type) -> get(
                        "/console." + ending,
                        request -> Views.respond(
                                ServerResponse.ok().header("Cache-Control", "private, max-age=600"),
                                type,
                                Views.file("console." + ending))));
        sections.forEach(section -> section.addRoutes(this));
        Stream.concat(Stream.of("/queues"), sections.stream().map(ConsoleSection::path))
                .filter(path -> !path.isEmpty())
                .forEach(path -> get(path + "/**", Console::noSuchPage));
    }

    /** The main database's pages are at the console's own path, and each database's under {@code /in/} and its name. */
    public static RouterFunction<ServerResponse> routes(
            ConsoleAccess access,
            List<ConsoleSection.Factory> sections,
            String main,
            BooleanSupplier severalDatabases) {
        Console console = new Console(new Site(access, sections, new Views(), severalDatabases), main, "");
        return console.routes
                .route(RequestPredicates.path(PATH + IN + "{database}/**"), console::passOn)
                .build();
    }

    Site site() {
        return site;
    }

    List<ConsoleSection> sections() {
        return sections;
    }

    String prefix() {
        return prefix;
    }

    String database() {
        return database;
    }

    public void get(String path, Function<ConsoleRequest, ServerResponse> page) {
        routes.GET(PATH + prefix + path, http -> answer(admit(http), page));
    }

    /** For data that a user who may only look is not to have. */
    public void download(String path, Function<ConsoleRequest, ServerResponse> file) {
        routes.GET(PATH + prefix + path, http -> act(admit(http), file));
    }

    public void post(String path, Function<ConsoleRequest, ServerResponse> action) {
        routes.POST(
                PATH + prefix + path,
                http -> act(
                        admit(http),
                        request -> request.isFromOurForm()
                                ? action.apply(request)
                                : request.refuse(
                                        HttpStatus.FORBIDDEN,
                                        "The form is out of date or came from another site, so nothing was changed. Load the page again.")));
    }

    private ConsoleRequest admit(ServerRequest http) {
        return new ConsoleRequest(http, this);
    }

    private ServerResponse passOn(ServerRequest http) throws Exception {
        ConsoleRequest request = admit(http);
        String name = request.variable("database");
        Optional<HandlerFunction<ServerResponse>> page;
        try {
            page = new Console(site, name, IN + name).routes.build().route(http);
        } catch (IllegalArgumentException unknown) {
            return request.refuse(HttpStatus.NOT_FOUND, "There is no such database.");
        } catch (DataAccessException down) {
            return request.refuse(
                    HttpStatus.SERVICE_UNAVAILABLE, request.visibleError(String.valueOf(down.getMessage())));
        }
        return page.isPresent() ? page.get().handle(http) : noSuchPage(request);
    }

    private static ServerResponse noSuchPage(ConsoleRequest request) {
        return request.refuse(
                HttpStatus.NOT_FOUND, "The console has no page at this address. An id in it must be a whole number.");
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
