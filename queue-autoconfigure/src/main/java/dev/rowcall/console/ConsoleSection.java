package dev.rowcall.console;

import java.util.Optional;

/** Some of the console's pages, with an entry in its menu. They are about one database. */
public interface ConsoleSection {

    /** A feature that has pages brings a bean of this type. */
    @FunctionalInterface
    interface Factory {
        ConsoleSection of(String database);
    }

    String title();

    /** Of its first page, under the console's own. */
    String path();

    void addRoutes(Console console);

    default boolean isInMenu() {
        return true;
    }

    /** The queue whose rows it shows, if those are not jobs. */
    default Optional<String> queue() {
        return Optional.empty();
    }
}
