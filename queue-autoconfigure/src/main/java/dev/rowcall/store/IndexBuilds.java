package dev.rowcall.store;

import dev.rowcall.task.Task;
import java.util.Optional;

/** Indexes that are built while the application runs. Nothing but speed may depend on one. */
public interface IndexBuilds {
    Task task();

    /** Which index is not there yet, and why. */
    Optional<String> whatIsMissing();
}
