package dev.rowcall;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a bean's method for each job of a queue.
 *
 * <p>The method takes the payload, read from JSON into the parameter's type, and optionally a {@link JobContext} or a {@link Workflow}. It
 * runs on a worker thread, at least once per job. When it returns the job is {@code DONE}, and any value is its result;
 * when it throws the job is retried until its attempts are spent.
 *
 * <p>String attributes take {@code ${...}} placeholders. {@code rowcall.queues.<name>.*} overrides them, and they
 * override {@code rowcall.defaults.*}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface QueueListener {

    /** The queue: up to 64 lower-case letters, digits and hyphens. Without it, the payload's {@link QueueName}. An application has one listener per queue. */
    String value() default "";

    /** How many jobs run at once on each node. */
    String concurrency() default "";

    /** How many attempts may fail before the job ends {@code FAILED}. A lost lease spends none. */
    String maxAttempts() default "";

    /** How long an attempt may take, such as {@code 2m}. Then its thread is interrupted and the attempt fails. */
    String timeout() default "";

    /**
     * Whether the method's database writes and the job's completion commit in one transaction, so that the writes take
     * effect exactly once. Any exception, checked ones too, rolls them back.
     */
    boolean transactional() default false;

    /** Exceptions that end the job {@code FAILED} at once. Subclasses and causes count. */
    Class<? extends Throwable>[] noRetryFor() default {};

    /** Whether the later jobs of an order key run after one has ended {@code FAILED}. By default they wait until it is retried, cancelled or deleted. */
    boolean continueAfterFailure() default false;

    /**
     * After so many failures in a row, on all nodes together, the circuit opens: the jobs of that partition, or those with none, wait and spend no
     * attempts. One at a time tries, with backoff, and a success closes it. A failure that is not to be retried does not count.
     */
    String breakAfter() default "";

    /** How many jobs may start in a second, minute or hour on all nodes together, such as {@code 50/s}, evenly spaced. */
    String rateLimit() default "";

    /** How many jobs may run at once on all nodes together. */
    String globalConcurrency() default "";

    /** As {@link #rateLimit()}, for the jobs of each {@linkplain JobOptions#withPartition partition}. */
    String partitionRateLimit() default "";

    /** As {@link #globalConcurrency()}, for the jobs of each {@linkplain JobOptions#withPartition partition}. */
    String partitionConcurrency() default "";

    /**
     * Makes it a batch listener, which takes a {@code List} of up to so many jobs' payloads and optionally a
     * {@link BatchContext}. Without this, a {@code List} parameter is one job's payload.
     */
    String jobsPerCall() default "";

    /**
     * Enqueues a job on each tick of this Spring cron expression, one for all nodes; {@code -} switches it off. The
     * method takes no payload, or the tick's time as an {@code Instant}. Ticks that were missed become one job, and a
     * tick is skipped while the job of an earlier one is unfinished. That job's retries wait no longer than until the
     * next tick.
     */
    String cron() default "";

    /** The time zone of {@link #cron()}, such as {@code Europe/Berlin}. UTC unless it is set. */
    String zone() default "";

    /**
     * In place of {@link #cron()}: enqueues a job this long after the last one has ended, such as {@code 30s}. A number alone is
     * milliseconds.
     */
    String fixedDelay() default "";

    /**
     * In place of {@link #cron()}: enqueues a job once in this time. One that is due before the last has ended follows that end,
     * and the time then counts from there.
     */
    String fixedRate() default "";

    /**
     * How long the first job of a {@link #fixedDelay()} or {@link #fixedRate()} waits. The schedule is stored, so this counts when
     * it is new or has changed, and not after a restart.
     */
    String initialDelay() default "";

    /** Topics that the queue is subscribed to at start-up. Taking one away ends its subscription. */
    String[] topics() default {};
}
