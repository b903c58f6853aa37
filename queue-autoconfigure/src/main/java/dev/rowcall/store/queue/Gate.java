package dev.rowcall.store.queue;

import dev.rowcall.settings.Limits;

/** What an operator has set for a queue, or for one of its partitions. */
public record Gate(boolean paused, Limits limits) {

    public static final Gate OPEN = new Gate(false, Limits.NONE);
}
