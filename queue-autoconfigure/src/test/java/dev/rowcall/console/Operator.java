package dev.rowcall.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.http.HttpHeaders;
import org.springframework.web.util.HtmlUtils;

/** A browser's part in the console's tests: it keeps cookies, follows redirects, and posts with a page's hidden fields. */
final class Operator {
    static final String[] CONSOLE = {
        "spring.main.web-application-type=servlet",
        "server.address=127.0.0.1",
        "server.port=0",
        "rowcall.console.enabled=true",
        "spring.security.user.password=secret"
    };
    static final String NO_SECURITY = "spring.autoconfigure.exclude="
            + "org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration,"
            + "org.springframework.boot.security.autoconfigure.actuate.web.servlet.ManagementWebSecurityAutoConfiguration";
    static final String[] ANONYMOUS = {NO_SECURITY, "rowcall.console.allow-anonymous=true"};

    private final HttpClient http = HttpClient.newBuilder()
            .cookieHandler(new CookieManager())
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();
    private final String base;
    private final List<String> headers;

    Operator(App app, String... headers) {
        this.base = "http://127.0.0.1:" + app.context().getEnvironment().getProperty("local.server.port") + "/rowcall";
        this.headers = List.of(headers);
    }

    HttpResponse<String> get(String path) {
        return send(HttpRequest.newBuilder(URI.create(base + path)));
    }

    String page(String path) {
        HttpResponse<String> response = get(path);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    /** Returns the page that follows. */
    String act(String path) {
        return post(path, hiddenFields()).body();
    }

    HttpResponse<String> submit(String path, String fields) {
        return post(path, hiddenFields() + "&" + fields);
    }

    static Operator loggedIn(App app, String user) {
        return new Operator(app, "Authorization", "Basic " + HttpHeaders.encodeBasicAuth(user, "secret", null));
    }

    String hiddenFields() {
        return hiddenFields(page("/queues/any"));
    }

    static String hiddenFields(String page) {
        return Pattern.compile("type=\"hidden\" name=\"(.*?)\" value=\"(.*?)\"")
                .matcher(page)
                .results()
                .map(field -> field.group(1) + "=" + field.group(2))
                .distinct()
                .collect(Collectors.joining("&"));
    }

    HttpResponse<String> post(String path, String fields, String... more) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(fields));
        return send(more.length == 0 ? request : request.headers(more));
    }

    /** The ids of a list of jobs, page after page. */
    List<Long> listed(String query) {
        List<Long> ids = new ArrayList<>();
        Optional<String> next = Optional.of("/jobs?" + query);
        while (next.isPresent()) {
            String page = page(next.get());
            Pattern.compile("/jobs/(\\d+)\"")
                    .matcher(page)
                    .results()
                    .forEach(link -> ids.add(Long.valueOf(link.group(1))));
            next = next(page);
        }
        return ids;
    }

    static Optional<String> next(String page) {
        return Pattern.compile("rel=\"next\" href=\"/rowcall(.*?)\"")
                .matcher(page)
                .results()
                .map(link -> HtmlUtils.htmlUnescape(link.group(1)))
                .findFirst();
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        return http.sendAsync(
                        (headers.isEmpty() ? request : request.headers(headers.toArray(String[]::new))).build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
