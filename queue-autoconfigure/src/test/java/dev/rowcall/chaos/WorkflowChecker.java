package dev.rowcall.chaos;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;

/** Judges a chaos run of workflows from the application's own tables and plain SQL. It uses nothing of Rowcall. */
record WorkflowChecker(JdbcTemplate jdbc) {

    /** Returns a line for each order that is wrong. */
    List<String> check() {
        Map<Integer, List<String>> effects = new HashMap<>();
        jdbc.query(
                "select number, name from effects union all select o.number, 'untaken' from orders o join rowcall_signal s on s.job_id = o.job",
                (RowCallbackHandler) row -> effects.computeIfAbsent(row.getInt(1), number -> new ArrayList<>())
                        .add(row.getString(2)));
        List<String> wrong = new ArrayList<>();
        jdbc.query(
                "select o.number, j.status, j.result_json from orders o left join rowcall_job j on j.id = o.job",
                (RowCallbackHandler) row -> {
                    int number = row.getInt(1);
                    String found = describe(
                            row.getString(2),
                            row.getString(3),
                            Objects.requireNonNullElse(effects.remove(number), List.of()));
                    if (!expected(number).contains(found)) {
                        wrong.add("Order %d is %s, and not one of %s".formatted(number, found, expected(number)));
                    }
                });
        effects.keySet().forEach(number -> wrong.add("Order " + number + " has effects, but was never committed"));
        return wrong;
    }

    /** A compensation runs at least once, and all else exactly once. */
    private static String describe(String status, String result, List<String> effects) {
        return status + " " + result + " "
                + Stream.concat(
                                effects.stream().filter(name -> !name.equals("release")),
                                effects.stream().filter("release"::equals).limit(1))
                        .sorted()
                        .toList();
    }

    private static List<String> expected(int number) {
        return switch (WorkflowNode.Fate.of(number)) {
            case PAID -> List.of("DONE " + -number + " [first 1, reserve, second 2, ship]");
            case PAID_WITH_A_FAILING_CHILD -> List.of("FAILED null [first 1, release, reserve, second 2]");
            // Its one signal is refused, taken, handed over, or about to be.
            case UNPAID ->
                List.of(
                        "FAILED null [release, reserve]",
                        "FAILED null [accepted, first late, release, reserve]",
                        "FAILED null [accepted, handed late, release, reserve]",
                        "FAILED null [accepted, release, reserve, untaken]");
            case SUBSCRIBED ->
                List.of("DONE " + number + " [handed 3, one winner, one winner, took 1, took 2, took end]");
            case CANCELLED -> List.of("CANCELLED null []", "CANCELLED null [release, reserve]");
        };
    }
}
