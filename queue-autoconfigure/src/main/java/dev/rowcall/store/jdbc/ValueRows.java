package dev.rowcall.store.jdbc;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The argument for <code>{rows ?}</code>: the rows of one insert, on a database that takes no arrays. */
public record ValueRows(List<List<@Nullable Object>> rows) {
    /** Well under the smallest default of MySQL's {@code max_allowed_packet}. */
    private static final int CHARACTERS = 1024 * 1024;

    private static final int ROWS = 1_000;

    /** One for each statement. */
    public static <T> List<ValueRows> of(Collection<T> items, Function<T, @Nullable Object[]> values) {
        List<List<@Nullable Object>> rows =
                items.stream().map(item -> Arrays.asList(values.apply(item))).toList();
        return Slices.of(rows, ROWS, CHARACTERS, ValueRows::characters).stream()
                .map(ValueRows::new)
                .toList();
    }

    public List<ValueRows> halves() {
        int middle = rows.size() / 2;
        return List.of(new ValueRows(rows.subList(0, middle)), new ValueRows(rows.subList(middle, rows.size())));
    }

    String parameters() {
        return String.join(
                ",",
                Collections.nCopies(rows.size(), "(?" + ",?".repeat(rows.get(0).size() - 1) + ")"));
    }

    private static int characters(List<@Nullable Object> row) {
        return row.stream()
                .mapToInt(value -> value instanceof String text ? text.length() : 0)
                .sum();
    }
}
