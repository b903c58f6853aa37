package dev.rowcall.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** The figures of all runs, by measure and contender. */
final class Results {

    /** The runs of one contender in one measure. */
    record Sample(List<Double> runs) {

        double median() {
            List<Double> sorted = runs.stream().sorted().toList();
            return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
        }

        @Override
        public String toString() {
            return runs.size() == 1
                    ? show(median()) + " (one run)"
                    : "%s (%s–%s)".formatted(show(median()), show(Collections.min(runs)), show(Collections.max(runs)));
        }
    }

    private final Map<String, Map<String, Sample>> measures = new LinkedHashMap<>();
    private final Map<String, List<List<Double>>> curves = new LinkedHashMap<>();

    /** With about three digits that matter. */
    static String show(double value) {
        double unit = value >= 10_000 ? 100 : value >= 1_000 ? 10 : 1;
        return value < 100
                ? String.format(Locale.ROOT, "%.2f", value)
                : String.format(Locale.ROOT, "%,.0f", Math.rint(value / unit) * unit);
    }

    void add(String measure, String contender, double value) {
        measures.computeIfAbsent(measure, name -> new LinkedHashMap<>())
                .computeIfAbsent(contender, name -> new Sample(new ArrayList<>()))
                .runs()
                .add(value);
        System.out.printf("  %-14s %-24s %s%n", measure, contender, show(value));
    }

    void addCurve(String contender, List<Double> curve) {
        curves.computeIfAbsent(contender, name -> new ArrayList<>()).add(curve);
    }

    Map<String, Sample> of(String measure) {
        return measures.getOrDefault(measure, Map.of());
    }

    /** Each contender's median at each step. */
    Map<String, List<Double>> curves() {
        Map<String, List<Double>> medians = new LinkedHashMap<>();
        curves.forEach((contender, runs) -> medians.put(
                contender,
                IntStream.range(0, runs.get(0).size())
                        .mapToObj(step -> new Sample(
                                        runs.stream().map(run -> run.get(step)).toList())
                                .median())
                        .toList()));
        return medians;
    }
}
