package dev.rowcall.engine;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rule for queue names, which lets {@code rowcall.queues.<name>.*} bind. {@code rowcall_enqueue} repeats it. */
public final class QueueNames {

    private static final int MAX_LENGTH = 64;
    private static final Pattern VALID = Pattern.compile("[a-z0-9][a-z0-9-]*");

    private QueueNames() {}

    public static String check(@Nullable String name) {
        return check("queue", name);
    }

    /** Topics and schedules are named by the same rule. */
    public static String check(String kind, @Nullable String name) {
        if (name == null || name.isBlank()) {
            throw new IllegalArgumentException("The " + kind + " name is blank. Give one such as 'invoices'");
        }
        if (name.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("The %s name '%s...' has %d characters; the limit is %d"
                    .formatted(kind, name.substring(0, MAX_LENGTH), name.length(), MAX_LENGTH));
        }
        if (!VALID.matcher(name).matches()) {
            throw new IllegalArgumentException("The " + kind + " name '" + name
                    + "' is invalid. Use lower-case letters, digits and hyphens, and no hyphen first");
        }
        return name;
    }
}
