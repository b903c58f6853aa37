package dev.rowcall.settings;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.Assert;

/** A rate limit, as it is written and as the time from one start to the next. */
public record Rate(String text, long intervalNanos) {

    private static final Pattern TEXT =
            Pattern.compile("\\s*0*([1-9]\\d{0,8})\\s*/\\s*([smh])\\s*", Pattern.CASE_INSENSITIVE);

    public static Rate parse(String text) {
        return parse("The rate limit", text);
    }

    /** Reads a text such as {@code 50/s}. The name is for the error. */
    public static Rate parse(String name, String text) {
        Matcher rate = TEXT.matcher(text);
        Assert.isTrue(
                rate.matches(),
                () -> "%s is '%s', but must be a whole number from 1 to 999999999 and /s, /m or /h, such as 50/s"
                        .formatted(name, text));
        long period = Duration.parse("PT1" + rate.group(2)).toNanos();
        long count = Long.parseLong(rate.group(1));
        return new Rate(count + "/" + rate.group(2).toLowerCase(Locale.ROOT), (period + count - 1) / count);
    }
}
