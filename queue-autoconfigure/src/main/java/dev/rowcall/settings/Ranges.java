package dev.rowcall.settings;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.util.Assert;

/** Checks of a property's value, with errors that name it. An absent value passes. */
public final class Ranges {

    static final Duration CENTURY = Duration.ofDays(36_500);

    private static final int LARGEST_PAGE = 10_000;

    private Ranges() {}

    static <T extends Comparable<T>> void check(String name, @Nullable T value, T min, T max) {
        if (value != null && (value.compareTo(min) < 0 || value.compareTo(max) > 0)) {
            throw new IllegalArgumentException(
                    "%s is %s, but must be from %s to %s".formatted(name, show(value), show(min), show(max)));
        }
    }

    static void checkNotBlank(String name, @Nullable String value) {
        Assert.isTrue(value == null || !value.isBlank(), () -> name + " is blank. Give it a value or leave it out");
    }

    /** For the size of a page of a list. */
    public static void checkPage(int limit) {
        Assert.isTrue(
                limit >= 1 && limit <= LARGEST_PAGE,
                () -> "The limit must be from 1 to %d, but is %d".formatted(LARGEST_PAGE, limit));
    }

    static void checkUrl(String name, @Nullable String value) {
        Assert.isTrue(
                value == null
                        || (value.length() <= 400
                                && value.matches(
                                        "https?://[\\p{L}\\w.:\\[\\]-]+(/([\\p{L}\\w.~/-]|%\\p{XDigit}{2})*)?")),
                () -> name + " is '" + value + "', but must be a URL with no query, such as https://shop.example.com");
    }

    private static String show(Object value) {
        if (!(value instanceof Duration duration)) {
            return value.toString();
        }
        ChronoUnit unit = Stream.of(ChronoUnit.DAYS, ChronoUnit.SECONDS)
                .filter(whole -> duration.truncatedTo(whole).equals(duration))
                .findFirst()
                .orElse(ChronoUnit.MILLIS);
        return DurationStyle.SIMPLE.print(duration, unit);
    }
}
