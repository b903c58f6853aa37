package dev.rowcall.engine;

import java.time.Duration;
import java.util.concurrent.ThreadFactory;

/**
 * The values in force for the whole node.
 *
 * @param worker false on a node that only enqueues
 * @param workerThreads makes the threads that handlers run on
 */
public record EngineSettings(
        String node,
        boolean worker,
        Duration lease,
        Duration pollInterval,
        Duration shutdownGrace,
        ThreadFactory workerThreads) {}
