package dev.rowcall.autoconfigure;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.util.Assert;

/** Checks of a property's value, with errors that name it. An absent value passes. */
final class Ranges {

    static final Duration CENTURY = Duration.ofDays(36_500);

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
