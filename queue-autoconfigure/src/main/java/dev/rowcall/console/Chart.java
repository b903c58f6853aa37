package dev.rowcall.console;

import dev.rowcall.inspect.Activity;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An {@link Activity} as the points of two SVG lines, in a box of 100 by 100, and its figures in words. */
record Chart(String donePoints, String failedPoints, String top, String doneRate, String failedRate) {
    static Chart of(Activity activity) {
        double highest = Math.max(1, Math.max(Collections.max(activity.done()), Collections.max(activity.failed())));
        double step = Math.pow(10, Math.floor(Math.log10(highest)));
        double top = Math.ceil(highest / step) * step;
        return new Chart(
                points(activity.done(), top),
                points(activity.failed(), top),
                rate(top),
                rate(activity.done().get(Activity.SLOTS - 1)),
                rate(activity.failed().get(Activity.SLOTS - 1)));
    }

    private static String points(List<Double> rates, double top) {
        return IntStream.range(0, rates.size())
                .mapToObj(slot -> String.format(
                        Locale.ROOT, "%.1f,%.1f", 100.0 * slot / (rates.size() - 1), 100 - 100 * rates.get(slot) / top))
                .collect(Collectors.joining(" "));
    }

    private static String rate(double perSecond) {
        return String.format(Locale.ROOT, perSecond < 10 && perSecond % 1 != 0 ? "%.1f" : "%,.0f", perSecond);
    }
}
