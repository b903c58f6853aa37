package dev.rowcall.store;

import java.time.Instant;

/** A recurring job's schedule. It is overdue if no node fires it, as when its annotation has been removed. */
public record ScheduleState(String name, String queue, String cron, String zone, Instant nextRunAt, boolean overdue) {}
