package dev.rowcall.store;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Counts a table's rows by queue and status, up to a cap, so that the cost does not grow with the table. */
public final class Depths {

    /** A count that reaches this stands for "at least so many". */
    public static final int CAP = 100_000;

    private static final int QUEUES_PER_STATEMENT = 50;

    private Depths() {}

    public static Map<String, Map<String, Long>> count(Tx tx, QueueTable table, List<String> queues) {
        QueueTable.Columns columns = table.columns();
        List<String> statuses = table.statuses().all();
        String oneQueue = statuses.stream()
                .map(status ->
                        "(select count(*) from (select 1 as one from %s where %s = ? and %s = '%s' limit %d) capped)"
                                .formatted(tx.table(columns.table()), columns.queue(), columns.status(), status, CAP))
                .collect(Collectors.joining(", ", "(cast(? as varchar(64)), ", ")"));

        Map<String, Map<String, Long>> depths = new HashMap<>();
        for (int from = 0; from < queues.size(); from += QUEUES_PER_STATEMENT) {
            List<String> some = queues.subList(from, Math.min(queues.size(), from + QUEUES_PER_STATEMENT));
            Object[] arguments = some.stream()
                    .flatMap(queue -> Collections.nCopies(statuses.size() + 1, queue).stream())
                    .toArray();
            tx.forEach(
                    "values " + String.join(", ", Collections.nCopies(some.size(), oneQueue)),
                    row -> {
                        Map<String, Long> counts = new LinkedHashMap<>();
                        for (int i = 0; i < statuses.size(); i++) {
                            counts.put(statuses.get(i), row.getLong(i + 2));
                        }
                        depths.put(row.getString(1), counts);
                    },
                    arguments);
        }
        return depths;
    }
}
