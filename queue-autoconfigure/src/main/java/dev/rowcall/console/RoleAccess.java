package dev.rowcall.console;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.web.csrf.CsrfToken;

/** Asks for a role, whatever the application's rules say of the path. Spring Security turns a refusal into its login. */
public record RoleAccess(@Nullable String role, String viewerRole) implements ConsoleAccess {
    /** With no role, anyone may whom the application's rules let through. */
    @Override
    public Right check(HttpServletRequest request) {
        if (role == null || has(request, role)) {
            return Right.ACT;
        }
        if (has(request, viewerRole)) {
            return Right.LOOK;
        }
        throw new AccessDeniedException("The Rowcall console needs the role " + role + " or " + viewerRole);
    }

    @Override
    public Map<String, String> formFields(HttpServletRequest request) {
        return request.getAttribute(CsrfToken.class.getName()) instanceof CsrfToken token
                ? Map.of(token.getParameterName(), token.getToken())
                : Map.of();
    }

    private static boolean has(HttpServletRequest request, String role) {
        return request.getUserPrincipal() != null && request.isUserInRole(role);
    }
}
