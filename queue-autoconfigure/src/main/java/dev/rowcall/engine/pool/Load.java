package dev.rowcall.engine.pool;

import java.util.concurrent.atomic.AtomicInteger;

/** The batches that a database, a server or a whole queue has on this node. */
final class Load {

    /** Waiting or running. */
    final AtomicInteger unfinished = new AtomicInteger();

    final AtomicInteger running = new AtomicInteger();
}
