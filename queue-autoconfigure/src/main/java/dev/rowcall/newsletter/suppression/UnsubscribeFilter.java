package dev.rowcall.newsletter.suppression;

import dev.rowcall.newsletter.SuppressionReason;
import dev.rowcall.newsletter.Suppressions;
import jakarta.servlet.FilterChain;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Answers unsubscribe links (RFC 8058). As a filter ahead of Spring Security that passes nothing on, it needs no
 * exception in the application's rules. The token is all the proof there is, so a POST's body is not read.
 */
public final class UnsubscribeFilter extends HttpFilter {
    private static final long serialVersionUID = 1L;
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta name="color-scheme" content="light dark">
            <title>%1$s</title>
            <style>
            body { font: 18px/1.5 system-ui, sans-serif; max-width: 30rem; margin: 15vh auto; padding: 0 1rem }
            button { font: inherit; padding: .5rem 1.25rem }
            </style>
            <h1>%1$s</h1>
            %2$s
            </html>
            """;
    private static final String CONFIRMATION = """
            <p>You will get no more of our newsletters at the address that this link was sent to.</p>
            <form method="post"><button name="List-Unsubscribe" value="One-Click">Unsubscribe</button></form>""";

    /** Those of one database. */
    public record Recipients(UnsubscribeLinks links, Suppressions suppressions) {}

    private final transient Function<Optional<String>, Optional<Recipients>> databases;

    /** The function takes the name that a link has before its token, if any. It gives nothing for one that is not registered. */
    public UnsubscribeFilter(Function<Optional<String>, Optional<Recipients>> databases) {
        this.databases = databases;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException {
        String path = request.getRequestURI();
        int token = path.lastIndexOf('/') + 1;
        int folder = path.lastIndexOf(UnsubscribeLinks.PATH) + UnsubscribeLinks.PATH.length();
        Optional<Recipients> database =
                databases.apply(folder < token ? Optional.of(path.substring(folder, token - 1)) : Optional.empty());
        Optional<String> email = database.flatMap(its -> its.links().open(path.substring(token)));
        if (!Set.of("GET", "HEAD", "POST").contains(request.getMethod())) {
            response.setHeader("Allow", "GET, HEAD, POST");
            response.setStatus(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
        } else if (path.substring(token).equals(UnsubscribeLinks.PREVIEW)) {
            show(
                    response,
                    "This is a preview",
                    "<p>The link in a preview or a test mail unsubscribes nobody. Each real mail has a link of its own, which does.</p>");
        } else if (email.isEmpty()) {
            response.setStatus(HttpServletResponse.SC_NOT_FOUND);
            show(
                    response,
                    "This link is not valid",
                    "<p>It may have been cut short. Please use the whole link from the mail.</p>");
        } else if (request.getMethod().equals("POST")) {
            database.orElseThrow().suppressions().add(email.get(), SuppressionReason.UNSUBSCRIBED);
            show(response, "You are unsubscribed", "<p>You will get no more of our newsletters.</p>");
        } else {
            show(response, "Unsubscribe?", CONFIRMATION);
        }
    }

    private static void show(HttpServletResponse response, String title, String body) throws IOException {
        response.setContentType("text/html;charset=UTF-8");
        response.setHeader("Cache-Control", "no-store");
        response.setHeader("Referrer-Policy", "no-referrer");
        response.setHeader("X-Robots-Tag", "noindex");
        response.setHeader(
                "Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'");
        response.getWriter().write(PAGE.formatted(title, body));
    }
}
