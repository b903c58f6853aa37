package dev.rowcall;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.core.annotation.AliasFor;

/**
 * Runs a bean's method for each signal that a queue's {@link Workflow} has ended without taking, however it ended. It runs as a job itself,
 * which takes the signal's place, in the queue {@code <queue>-untaken-<signal>}. It has the workflow's headers, partition and priority.
 *
 * <p>The method takes the signal's payload, the {@link UntakenSignal} or both, and optionally a {@link JobContext}. If the payload cannot be
 * read, a method that takes it is not called, and its job ends {@code FAILED}. The attributes that are not described here are those of
 * {@link QueueListener}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@QueueListener
public @interface QueueSignalListener {
    /** That of the workflows. */
    String queue();

    /** The name of the signals. */
    String signal();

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
