package dev.rowcall.console;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseCookie;
import org.springframework.util.Assert;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/** One request to the console. It has a CSRF token of its own, since the application may have switched Spring's off. */
public final class ConsoleRequest {

    private static final String TOKEN = "rowcall-token";
    private static final String NOTICE = "rowcall-notice";

    private final ServerRequest request;
    private final Console console;
    private final String token;
    private final ConsoleAccess.Right right;
    private @Nullable String answer;
    private @Nullable Refusal refusal;

    /** Why a form's input was refused, and the path of the page that has the form. */
    private record Refusal(String reason, String path) {}

    /** Throws unless the user may use the console. */
    ConsoleRequest(ServerRequest request, Console console) {
        this.right = console.site().access().check(request.servletRequest());
        this.console = console;
        this.request = request;
        this.token = cookie(TOKEN)
                .filter(value -> value.matches("[\\w-]{36}"))
                .orElseGet(() -> UUID.randomUUID().toString());
    }

    /** The path of this database's pages. */
    String base() {
        return root() + console.prefix();
    }

    /** The console's path, behind any context and servlet path. */
    private String root() {
        String whole = request.requestPath().value();
        return whole.substring(
                        0,
                        whole.length()
                                - request.requestPath()
                                        .pathWithinApplication()
                                        .value()
                                        .length())
                + Console.PATH;
    }

    /** The path of the section that shows this queue's rows, if those are not jobs. */
    Optional<String> sectionOf(String queue) {
        return console.sections().stream()
                .filter(section -> section.queue().equals(Optional.of(queue)))
                .map(ConsoleSection::path)
                .findFirst();
    }

    public String variable(String name) {
        return request.pathVariable(name);
    }

    public long id() {
        return Long.parseLong(variable("id"));
    }

    public Optional<String> parameter(String name) {
        return exactParameter(name).map(String::strip).filter(text -> !text.isEmpty());
    }

    /** With any spaces around it, which in a name count. */
    Optional<String> exactParameter(String name) {
        Optional<String> value = request.param(name).filter(text -> !text.isEmpty());
        Assert.isTrue(!value.orElse("").contains("\0"), "The request has a NUL character");
        return value;
    }

    public Optional<Long> number(String name) {
        return parameter(name).map(text -> {
            Assert.isTrue(
                    text.matches("\\d{1,18}"), () -> "'%s' must be a whole number, but is '%s'".formatted(name, text));
            return Long.valueOf(text);
        });
    }

    boolean mayAct() {
        return right == ConsoleAccess.Right.ACT;
    }

    /** A name that the user may not see cannot stand in a link either. */
    boolean maySee(String name) {
        return mayAct() || Views.withoutAddresses(name).equals(name);
    }

    /** An error's message may quote a payload, so one who may only look gets what stands before it, such as the exception's class. */
    String visibleError(String error) {
        return mayAct() ? error : error.split("[:\n]", 2)[0];
    }

    /** Who asked for what, and what they were told. */
    String describe() {
        HttpServletRequest http = request.servletRequest();
        return "%s asked for %s %s%s%s"
                .formatted(
                        request.principal()
                                .map(user -> "The user " + user.getName())
                                .orElse("An anonymous user at " + http.getRemoteAddr()),
                        http.getMethod(),
                        http.getRequestURI(),
                        http.getQueryString() == null ? "" : "?" + http.getQueryString(),
                        answer == null ? "" : ": " + answer);
    }

    /** A browser says where a request comes from, which also stops a sibling domain that can set our cookie. */
    boolean isFromOurForm() {
        String site = request.headers().firstHeader("Sec-Fetch-Site");
        return (site == null || site.equals("same-origin"))
                && MessageDigest.isEqual(
                        token.getBytes(StandardCharsets.UTF_8),
                        parameter(TOKEN).orElse("").getBytes(StandardCharsets.UTF_8));
    }

    /** The page names a template: one of the console's own, or any other by its path from the console's package. */
    public ServerResponse show(String page, String title, Map<String, ?> model) {
        return show(refusal == null ? HttpStatus.OK : HttpStatus.BAD_REQUEST, page, title, model);
    }

    public ServerResponse refuse(HttpStatus status, String reason) {
        answer = "Refused. " + reason;
        return show(status, "refusal", status.getReasonPhrase(), Map.of("reason", reason));
    }

    /** Does what a form asks. If its input is refused, the form's page comes again, with the reason and with what was {@linkplain #typed typed}. */
    ServerResponse orAgain(
            String path, Function<ConsoleRequest, ServerResponse> page, Supplier<ServerResponse> action) {
        try {
            return action.get();
        } catch (IllegalArgumentException badInput) {
            refusal = new Refusal(String.valueOf(badInput.getMessage()), path);
            answer = "Refused. " + badInput.getMessage();
            return page.apply(this);
        }
    }

    /** What a form's field is to show: the input that was refused, or else the usual value. */
    Object typed(String field, Object usual) {
        return refusal == null ? usual : request.param(field).orElse("");
    }

    /** Redirects to a page of the console, which shows the notice once. */
    public ServerResponse done(String path, String notice) {
        answer = notice;
        return ServerResponse.status(HttpStatus.SEE_OTHER)
                .header("Location", base() + path)
                .header("Set-Cookie", setCookie(NOTICE, URLEncoder.encode(notice, StandardCharsets.UTF_8), 30))
                .build();
    }

    private ServerResponse show(HttpStatus status, String page, String title, Map<String, ?> model) {
        Map<String, String> fields = new HashMap<>(console.site().access().formFields(request.servletRequest()));
        fields.put(TOKEN, token);
        Map<String, Object> all = new HashMap<>(model);
        all.putAll(Map.of(
                "base",
                base(),
                "root",
                root(),
                "database",
                console.site().severalDatabases().getAsBoolean() ? console.database() : "",
                "title",
                title,
                "menu",
                menu(),
                "mayAct",
                mayAct()));
        all.put("refusal", Optional.ofNullable(refusal));
        all.put(
                "formFields",
                fields.entrySet().stream()
                        .map(field -> Map.of("field", field.getKey(), "value", field.getValue()))
                        .toList());
        ServerResponse.BodyBuilder response = ServerResponse.status(status)
                .header("Set-Cookie", setCookie(TOKEN, token, -1))
                .header("Cache-Control", "no-store")
                .header(
                        "Content-Security-Policy",
                        "default-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'");
        cookie(NOTICE)
                .filter(notice -> notice.matches("([\\w+*.-]|%\\p{XDigit}{2}){1,500}"))
                .ifPresent(notice -> {
                    all.put("notice", URLDecoder.decode(notice, StandardCharsets.UTF_8));
                    response.header("Set-Cookie", setCookie(NOTICE, "", 0));
                });
        return Views.respond(response, "text/html", console.site().views().render(page, all, right));
    }

    private List<Map<String, Object>> menu() {
        String here = request.requestPath()
                .pathWithinApplication()
                .value()
                .substring((Console.PATH + console.prefix()).length());
        return console.sections().stream()
                .filter(ConsoleSection::isInMenu)
                .map(section -> Map.<String, Object>of(
                        "label",
                        section.title(),
                        "path",
                        section.path(),
                        "current",
                        section.path().isEmpty() ? here.length() <= 1 : here.startsWith(section.path())))
                .toList();
    }

    private Optional<String> cookie(String name) {
        return Optional.ofNullable(request.cookies().getFirst(name)).map(Cookie::getValue);
    }

    private String setCookie(String name, String value, int seconds) {
        return ResponseCookie.from(name, value)
                .path(root())
                .maxAge(seconds)
                .httpOnly(true)
                .sameSite("Lax")
                .secure(request.servletRequest().isSecure())
                .build()
                .toString();
    }
}
