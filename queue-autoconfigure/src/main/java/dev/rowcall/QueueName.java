package dev.rowcall;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the queue of a payload type, for {@link JobQueue#submit} and for a {@link QueueListener} with no name. Its subtypes share the name,
 * and each arrives as itself.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface QueueName {

    /** Up to 64 lower-case letters, digits and hyphens. */
    String value();
}
