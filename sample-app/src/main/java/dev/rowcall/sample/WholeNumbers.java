package dev.rowcall.sample;

import java.util.regex.Pattern;
import org.springframework.util.Assert;

/** Reads a number field, in which a browser also allows {@code 1e3} and {@code 5.0}. */
final class WholeNumbers {

    private static final Pattern NUMBER = Pattern.compile("\\d{1,12}(\\.\\d{1,12})?([eE]\\+?\\d)?");

    private WholeNumbers() {}

    static int parse(String what, String typed, int most) {
        double number = NUMBER.matcher(typed.strip()).matches() ? Double.parseDouble(typed) : 0;
        Assert.isTrue(
                number >= 1 && number <= most && number == Math.rint(number),
                () -> "For the " + what + ", give a whole number from 1 to " + most);
        return (int) number;
    }
}
