package dev.rowcall;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/** A recurring job's schedule as it was when it was read. It has one of a cron expression, a fixed delay and a fixed rate. */
public interface ScheduleInfo {

    /** That of a listener's annotation is {@code @} and its queue. */
    String name();

    String queue();

    Optional<String> cron();

    /** The time zone of its cron expression. */
    ZoneId zone();

    Optional<Duration> fixedDelay();

    Optional<Duration> fixedRate();

    boolean paused();

    /** Empty while it is paused, and while a fixed delay waits for the end of a run. */
    Optional<Instant> nextRunAt();

    /** Whether it has been due for over a minute. Then no node fires it, as when its annotation has been removed. */
    boolean overdue();
}
