package dev.rowcall.store;

import dev.rowcall.store.jdbc.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows of {@code rowcall_override}: one for each setting of a partition, or of a whole queue if the partition is empty. */
public final class OverrideRepository extends Repository {

    private static final String INSERT =
            "insert into {rowcall_override} (setting_value, partition_key, queue, setting) values (?, ?, ?, ?) ";
    private static final String ONE = " where partition_key = ? and queue = ? and setting = ?";

    public OverrideRepository(Transaction tx) {
        super(tx);
    }

    public void set(String queue, String partition, String setting, String value) {
        sql.insertIfAbsent(INSERT + "{or lock by setting}", value, partition, queue, setting);
        sql.update("update {rowcall_override} set setting_value = ?" + ONE, value, partition, queue, setting);
    }

    /** For a setting with no value. Returns false if it was there. */
    public boolean add(String queue, String partition, String setting) {
        return sql.insertIfAbsent(INSERT + "{if absent}", "", partition, queue, setting);
    }

    public boolean remove(String queue, String partition, String setting) {
        return sql.latest().delete("from {rowcall_override}" + ONE, partition, queue, setting);
    }

    /** By partition, for those that have any. */
    public Map<String, Map<String, String>> of(String queue, Collection<String> partitions) {
        return partitions.isEmpty()
                ? Map.of()
                : read(
                        "select partition_key, setting, setting_value from {rowcall_override} where partition_key {in ?} and queue = ?",
                        Sql.texts(partitions),
                        queue);
    }

    /** The first of the queue's partitions that have any. */
    public List<String> partitions(String queue, int limit) {
        return sql.strings(
                "select distinct partition_key from {rowcall_override} where queue = ? and partition_key > '' order by partition_key limit ?",
                queue,
                limit);
    }

    /** By queue, for those that have any of their own. */
    public Map<String, Map<String, String>> ofQueues() {
        return read("select queue, setting, setting_value from {rowcall_override} where partition_key = ''");
    }

    private Map<String, Map<String, String>> read(String statement, Object... arguments) {
        Map<String, Map<String, String>> settings = new HashMap<>();
        sql.forEach(
                statement,
                row -> settings.computeIfAbsent(row.text(1), owner -> new HashMap<>())
                        .put(row.text(2), row.text(3)),
                arguments);
        return settings;
    }
}
