package dev.rowcall.console;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;

/** Who may use the console, and what the application's own protection needs in its forms. */
public interface ConsoleAccess {

    ConsoleAccess ANONYMOUS = request -> Right.ACT;

    /** What a user may do. */
    enum Right {
        /** See the pages, but no payload, result, header, address or text of an error. */
        LOOK,
        ACT
    }

    /** Throws if the user may do nothing. */
    Right check(HttpServletRequest request);

    default Map<String, String> formFields(HttpServletRequest request) {
        return Map.of();
    }
}
