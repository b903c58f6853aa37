package dev.rowcall.console;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Puts a page that says how to go on in the place of a bare 403. It stands before Spring Security, which refuses a form whose login has
 * expired before the console sees it. It changes no decision.
 */
public final class ForbiddenPageFilter extends OncePerRequestFilter {

    private final String path;
    private final Map<String, String> roles;
    private final Views views = new Views();

    /** The path is the console's, behind any servlet path. */
    public ForbiddenPageFilter(String path, String role, String viewerRole) {
        this.path = path;
        this.roles = Map.of("role", role, "viewerRole", viewerRole);
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        chain.doFilter(request, new HttpServletResponseWrapper(response) {
            @Override
            public void sendError(int status) throws IOException {
                sendError(status, null);
            }

            @Override
            public void sendError(int status, @Nullable String message) throws IOException {
                if (status == SC_FORBIDDEN) {
                    explain(request, response);
                } else {
                    super.sendError(status, message);
                }
            }
        });
    }

    private void explain(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Map<String, Object> model = new HashMap<>(roles);
        model.put("base", request.getContextPath() + path);
        model.put("posted", request.getMethod().equals("POST"));
        response.setStatus(HttpServletResponse.SC_FORBIDDEN);
        response.setHeader("Cache-Control", "no-store");
        Views.write(response, "text/html", views.renderAlone("forbidden", model));
    }
}
