package dev.rowcall;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a bean's method for each job of a queue.
 *
 * <p>The method takes the payload, read from JSON into the parameter's type, and optionally a {@link JobContext}. It
 * returns {@code void} and runs on a worker thread, at least once per job. When it returns the job is {@code DONE};
 * when it throws the job is retried until its attempts are spent.
 *
 * <p>String attributes take {@code ${...}} placeholders. {@code rowcall.queues.<name>.*} overrides them, and they
 * override {@code rowcall.defaults.*}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface QueueListener {

    /** The queue: up to 64 lower-case letters, digits and hyphens. An application has one listener per queue. */
    String value();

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
}
