package dev.rowcall.inspect;

import dev.rowcall.store.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/**
 * A working node that has reported in the last moments.
 *
 * @param queues those that it listens to, each with its limits in words
 */
public record LiveNode(
        String name,
        Instant startedAt,
        Map<String, List<String>> queues,
        @Nullable String whyPolling) {
    private static final TypeReference<TreeMap<String, List<String>>> QUEUES = new TypeReference<>() {};

    public static List<LiveNode> all(Tx tx) {
        return tx.query(
                "select name, started_at, queues, why_polling from %s where seen_at > %s order by name, started_at"
                        .formatted(tx.table("rowcall_node"), tx.dialect().nowPlusMillis()),
                row -> new LiveNode(
                        row.getString(1),
                        Tx.instant(row, 2),
                        JsonMapper.shared().readValue(row.getString(3), QUEUES),
                        row.getString(4)),
                -3L * Activity.SLOT_MILLIS);
    }
}
