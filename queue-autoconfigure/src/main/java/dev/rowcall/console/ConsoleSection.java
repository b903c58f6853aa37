package dev.rowcall.console;

import java.util.Optional;

/** Some of the console's pages, with an entry in its menu. A feature that has pages brings a bean of this type. */
public interface ConsoleSection {

    String title();

    /** Of its first page, under the console's own. */
    String path();

    void addRoutes(Console console);

    /** The queue whose rows it shows, if those are not jobs. */
    default Optional<String> queue() {
        return Optional.empty();
    }
}
