package dev.rowcall.store;

import java.util.Set;

/**
 * Where a connection leads.
 *
 * @param url the connection's own
 * @param urls those of the registered DataSources that lead to its server
 * @param server its name for people
 */
public record Location(String url, Set<String> urls, String server, String schema) {

    /** Without the URLs, which may have passwords. */
    @Override
    public String toString() {
        return "the schema '" + schema + "' of " + server;
    }
}
