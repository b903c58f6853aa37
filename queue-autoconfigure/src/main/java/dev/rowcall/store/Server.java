package dev.rowcall.store;

/**
 * What the databases of one DataSource share.
 *
 * @param root the database in the schema that its connections come with, or in {@code rowcall.schema}. It may have no tables
 */
public record Server(Database root, DedicatedConnection connection, HintChannels hints) {

    /** A later use opens them again. */
    public void closeConnections() {
        connection.close();
        root.secondConnection().close();
    }
}
