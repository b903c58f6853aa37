package dev.rowcall.console;

import jakarta.servlet.http.Cookie;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseCookie;
import org.springframework.util.Assert;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/** One request to the console. It has a CSRF token of its own, since the application may have switched Spring's off. */
final class ConsoleRequest {
    static final String PATH = "/rowcall";

    private static final String TOKEN = "rowcall-token";
    private static final String NOTICE = "rowcall-notice";

    private final ServerRequest request;
    private final ConsoleAccess access;
    private final String token;

    ConsoleRequest(ServerRequest request, ConsoleAccess access) {
        this.request = request;
        this.access = access;
        this.token = cookie(TOKEN)
                .filter(value -> value.matches("[\\w-]{36}"))
                .orElseGet(() -> UUID.randomUUID().toString());
    }

    /** The console's path, behind any context and servlet path. */
    String base() {
        String whole = request.requestPath().value();
        return whole.substring(
                        0,
                        whole.length()
                                - request.requestPath()
                                        .pathWithinApplication()
                                        .value()
                                        .length())
                + PATH;
    }

    String variable(String name) {
        return request.pathVariable(name);
    }

    long id() {
        return Long.parseLong(variable("id"));
    }

    Optional<String> parameter(String name) {
        Optional<String> value = request.param(name).map(String::strip).filter(text -> !text.isEmpty());
        Assert.isTrue(!value.orElse("").contains("\0"), "The request has a NUL character");
        return value;
    }

    /** A browser says where a request comes from, which also stops a sibling domain that can set our cookie. */
    boolean isFromOurForm() {
        String site = request.headers().firstHeader("Sec-Fetch-Site");
        return (site == null || site.equals("same-origin"))
                && MessageDigest.isEqual(
                        token.getBytes(StandardCharsets.UTF_8),
                        parameter(TOKEN).orElse("").getBytes(StandardCharsets.UTF_8));
    }

    ServerResponse show(String page, String title, Map<String, ?> model) {
        return show(HttpStatus.OK, page, title, model);
    }

    ServerResponse refuse(HttpStatus status, String reason) {
        return show(status, "refusal", status.getReasonPhrase(), Map.of("reason", reason));
    }

    /** Redirects to a page of the console, which shows the notice once. */
    ServerResponse done(String path, String notice) {
        return ServerResponse.status(HttpStatus.SEE_OTHER)
                .header("Location", base() + path)
                .header("Set-Cookie", setCookie(NOTICE, URLEncoder.encode(notice, StandardCharsets.UTF_8), 30))
                .build();
    }

    private ServerResponse show(HttpStatus status, String page, String title, Map<String, ?> model) {
        Map<String, String> fields = new HashMap<>(access.formFields(request.servletRequest()));
        fields.put(TOKEN, token);
        Map<String, Object> all = new HashMap<>(model);
        all.putAll(Map.of("base", base(), "title", title, "in-" + page.replaceFirst("s$", ""), true));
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
        return Views.respond(response, "text/html", Views.render(page, all));
    }

    private Optional<String> cookie(String name) {
        return Optional.ofNullable(request.cookies().getFirst(name)).map(Cookie::getValue);
    }

    private String setCookie(String name, String value, int seconds) {
        return ResponseCookie.from(name, value)
                .path(base())
                .maxAge(seconds)
                .httpOnly(true)
                .sameSite("Lax")
                .secure(request.servletRequest().isSecure())
                .build()
                .toString();
    }
}
