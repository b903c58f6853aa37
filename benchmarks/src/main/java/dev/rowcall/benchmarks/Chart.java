package dev.rowcall.benchmarks;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws the drain rates as bars, and the rates under an old snapshot as lines, in one SVG. */
final class Chart {

    private static final List<String> COLOURS = List.of("#2563c9", "#c2571a", "#1a8a5a", "#8a4fc2", "#777777");
    private static final int LEFT = 170;
    private static final int WIDTH = 440;
    private static final int HEIGHT = 220;

    private final StringBuilder shapes = new StringBuilder();
    private int top;

    private Chart() {}

    static String svg(Results results) {
        Chart chart = new Chart();
        chart.bars(results.of("drain"));
        chart.lines(results.curves());
        return """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 %d" font-family="sans-serif" font-size="13">
                <rect width="100%%" height="100%%" fill="white"/>
                %s</svg>
                """.formatted(chart.top + 20, chart.shapes);
    }

    private void bars(Map<String, Results.Sample> rates) {
        if (rates.isEmpty()) {
            return;
        }
        title("Draining a backlog, jobs a second");
        double max = rates.values().stream()
                .mapToDouble(Results.Sample::median)
                .max()
                .orElseThrow();
        rates.entrySet().stream()
                .sorted(Comparator.comparingDouble(rate -> -rate.getValue().median()))
                .forEach(rate -> {
                    double length = WIDTH * rate.getValue().median() / max;
                    String colour = rate.getKey().startsWith("Rowcall") ? COLOURS.get(0) : "#aaaaaa";
                    draw("<rect x='%d' y='%d' width='%.0f' height='18' fill='%s'/>", LEFT, top, length, colour);
                    text(LEFT - 8, top + 14, "end", "black", rate.getKey());
                    text(
                            LEFT + length + 6,
                            top + 14,
                            "start",
                            "black",
                            Results.show(rate.getValue().median()));
                    top += 24;
                });
    }

    private void lines(Map<String, List<Double>> curves) {
        if (curves.isEmpty()) {
            return;
        }
        title("Enqueueing and draining, jobs a second, with an old snapshot held in the shaded time");
        double max = curves.values().stream()
                .flatMap(List::stream)
                .max(Double::compare)
                .orElseThrow();
        int steps = curves.values().iterator().next().size();
        double stepWidth = (double) WIDTH / steps;
        double free = Endurance.FREE_STEPS * stepWidth;
        draw("<rect x='%.0f' y='%d' width='%.0f' height='%d' fill='#f1f1f1'/>", LEFT + free, top, WIDTH - free, HEIGHT);
        for (int rate = 0; rate <= max; rate += 10_000) {
            double y = top + HEIGHT * (1 - rate / max);
            draw("<path d='M%d %.0fh%d' stroke='#cccccc'/>", LEFT, y, WIDTH);
            text(LEFT - 8, y + 4, "end", "black", String.format(Locale.ROOT, "%,d", rate));
        }
        for (int step = Endurance.FREE_STEPS; step <= steps; step += 6) {
            text(
                    LEFT + step * stepWidth,
                    top + HEIGHT + 16,
                    "middle",
                    "black",
                    (step - Endurance.FREE_STEPS) * Endurance.STEP_SECONDS + " s");
        }
        int index = 0;
        for (Map.Entry<String, List<Double>> curve : curves.entrySet()) {
            String colour = COLOURS.get(index % COLOURS.size());
            String points = IntStream.range(0, steps)
                    .mapToObj(step -> Math.round(LEFT + (step + 0.5) * stepWidth) + ","
                            + Math.round(top + HEIGHT * (1 - curve.getValue().get(step) / max)))
                    .collect(Collectors.joining(" "));
            draw("<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>", points, colour);
            text(LEFT + WIDTH + 12, top + 14 + 20 * index++, "start", colour, curve.getKey());
        }
        top += HEIGHT + 16;
    }

    private void title(String title) {
        draw("<text x='16' y='%d' font-weight='bold'>%s</text>", top + 30, title);
        top += 46;
    }

    private void text(double x, double y, String anchor, String colour, String text) {
        draw("<text x='%.0f' y='%.0f' text-anchor='%s' fill='%s'>%s</text>", x, y, anchor, colour, text);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void draw(String shape, Object... values) {
        shapes.append(String.format(Locale.ROOT, shape, values)).append('\n');
    }
}
