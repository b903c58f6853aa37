package dev.rowcall.store.mysql;

import dev.rowcall.store.jdbc.Sql;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Runs an insert for many rows, in statements that stay well under the smallest default of {@code max_allowed_packet}. */
final class ManyRows {

    private static final int ROWS = 1_000;
    private static final int CHARACTERS = 1024 * 1024;

    private ManyRows() {}

    /** The statement has {@code %s} for its rows. The action is told how many each has inserted. */
    static void insert(Sql sql, String statement, List<List<@Nullable Object>> rows, IntConsumer afterEach) {
        for (int from = 0; from < rows.size(); ) {
            List<List<@Nullable Object>> some = nextStatement(rows, from);
            String row = "(?" + ",?".repeat(some.get(0).size() - 1) + ")";
            sql.update(
                    statement.formatted(String.join(",", Collections.nCopies(some.size(), row))),
                    some.stream().flatMap(List::stream).toArray());
            afterEach.accept(some.size());
            from += some.size();
        }
    }

    private static List<List<@Nullable Object>> nextStatement(List<List<@Nullable Object>> rows, int from) {
        int to = from;
        for (int characters = 0; to < rows.size() && to - from < ROWS && characters < CHARACTERS; to++) {
            for (Object value : rows.get(to)) {
                characters += value instanceof String text ? text.length() : 0;
            }
        }
        return rows.subList(from, to);
    }
}
