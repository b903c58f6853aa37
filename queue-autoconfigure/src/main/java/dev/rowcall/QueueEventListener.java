package dev.rowcall;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.core.annotation.AliasFor;

/**
 * Runs a bean's method for each of the application's events that it takes, as a job. Spring's own publisher enqueues that job, in its transaction.
 * The method is a {@link QueueListener} whose payload is the event, and the attributes that are not described here are that annotation's.
 *
 * <p>The expressions are SpEL, in which {@code #event} is the event. They are evaluated when it is published.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@QueueListener
public @interface QueueEventListener {

    /** The queue of this listener's jobs. It is all that they know of the listener, so keep it when you rename the method. */
    @AliasFor(annotation = QueueListener.class)
    String value();

    /** Whether an event gets a job, such as {@code #event.total > 100}. */
    String condition() default "";

    /** The job's {@linkplain JobOptions#withOrderKey order key}, such as {@code #event.customer}. */
    String orderKey() default "";

    /** The job's {@linkplain JobOptions#withPartition partition}. */
    String partition() default "";

    /** The job's {@linkplain JobOptions#withTag tag}, such as {@code 'customer:' + #event.customer}. */
    String tag() default "";

    @AliasFor(annotation = QueueListener.class)
    String concurrency() default "";

    @AliasFor(annotation = QueueListener.class)
    String maxAttempts() default "";

    @AliasFor(annotation = QueueListener.class)
    String timeout() default "";

    @AliasFor(annotation = QueueListener.class)
    boolean transactional() default false;

    @AliasFor(annotation = QueueListener.class)
    Class<? extends Throwable>[] noRetryFor() default {};

    @AliasFor(annotation = QueueListener.class)
    boolean continueAfterFailure() default false;

    @AliasFor(annotation = QueueListener.class)
    String rateLimit() default "";

    @AliasFor(annotation = QueueListener.class)
    String globalConcurrency() default "";

    @AliasFor(annotation = QueueListener.class)
    String partitionRateLimit() default "";

    @AliasFor(annotation = QueueListener.class)
    String partitionConcurrency() default "";

    @AliasFor(annotation = QueueListener.class)
    String jobsPerCall() default "";

    @AliasFor(annotation = QueueListener.class)
    String breakAfter() default "";
}
