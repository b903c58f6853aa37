package dev.rowcall.engine;

/** Runs one attempt on a worker thread. An exception fails the attempt. */
@FunctionalInterface
public interface Handler {

    Outcome handle(Attempt attempt) throws Exception;
}
