package dev.rowcall.settings;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rule for queue names, which lets {@code rowcall.queues.<name>.*} bind. {@code rowcall_enqueue} repeats it. */
public final class QueueNames {

    public static final int MAX_LENGTH = 64;
    private static final Pattern VALID = Pattern.compile("[a-z0-9][a-z0-9-]*");

    private static final Pattern VALID_TOPIC = Pattern.compile("[a-z0-9][a-z0-9.-]*");

    private static final Pattern VALID_DATABASE = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]*");

    private QueueNames() {}

    /** It may be a tenant's own id. */
    public static String checkDatabase(@Nullable String name) {
        return check(
                "database",
                name,
                VALID_DATABASE,
                "or upper-case ones, digits, dots, hyphens and underscores, and a letter or digit first");
    }

    public static String check(@Nullable String name) {
        return check("queue", name);
    }

    /** A topic is in no property's name, so it may have dots. */
    public static String checkTopic(@Nullable String name) {
        return check("topic", name, VALID_TOPIC, "digits, dots and hyphens, and a letter or digit first");
    }

    /** Schedules are named by the same rule. */
    public static String check(String kind, @Nullable String name) {
        return check(kind, name, VALID, "digits and hyphens, and no hyphen first");
    }

    private static String check(String kind, @Nullable String name, Pattern valid, String rule) {
        if (name == null || name.isBlank()) {
            throw new IllegalArgumentException("The " + kind + " name is blank. Give one such as 'invoices'");
        }
        if (name.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("The %s name '%s...' has %d characters; the limit is %d"
                    .formatted(kind, name.substring(0, MAX_LENGTH), name.length(), MAX_LENGTH));
        }
        if (!valid.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "The " + kind + " name '" + name + "' is invalid. Use lower-case letters, " + rule);
        }
        return name;
    }
}
