package dev.rowcall;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.core.annotation.AliasFor;

/**
 * Runs a bean's method for each job of a queue that ends {@code FAILED}, whatever the cause. It runs as a job itself, which is stored with that status, in the
 * queue of the same name with {@code -failures}. It has the failed job's headers, partition and priority. Its own failure calls no listener.
 *
 * <p>The method takes the failed job's payload, a {@link JobFailure} or both, and optionally a {@link JobContext}. If the payload cannot be read, a method that takes it is not
 * called, and its own job ends {@code FAILED}. The attributes that are not described here are those of {@link QueueListener}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@QueueListener
public @interface QueueFailureListener {

    /** The queue whose failures it hears of. The application that runs that queue must have this method. */
    @AliasFor(annotation = QueueListener.class)
    String value();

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
}
