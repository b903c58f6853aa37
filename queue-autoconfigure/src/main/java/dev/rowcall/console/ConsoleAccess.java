package dev.rowcall.console;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;

/** Who may use the console, and what the application's own protection needs in its forms. */
public interface ConsoleAccess {
    ConsoleAccess ANONYMOUS = request -> {};

    /** Throws unless the user may. */
    void check(HttpServletRequest request);

    default Map<String, String> formFields(HttpServletRequest request) {
        return Map.of();
    }
}
