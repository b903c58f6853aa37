package dev.rowcall.engine;

import dev.rowcall.engine.port.Outcome;
import java.util.List;

/** Runs a batch of attempts, mostly of one, on a worker thread. */
@FunctionalInterface
public interface Handler {

    /** The outcome, or the exception, is that of each attempt that has not been set aside. */
    Outcome handle(List<Attempt> batch) throws Exception;
}
