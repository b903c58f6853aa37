package dev.rowcall.testsupport;

import java.io.IOException;

/** A server of a test's own, with durable commits, that can be killed and started again. */
public interface DatabaseServer extends AutoCloseable {

    TestDatabase newDatabase();

    /** SIGKILL for the server and all its processes. */
    void kill() throws IOException;

    void restart() throws IOException;

    @Override
    void close() throws IOException;
}
