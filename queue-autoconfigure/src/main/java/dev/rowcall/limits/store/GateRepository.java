package dev.rowcall.limits.store;

import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.settings.Limits;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.queue.Gate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The rows of {@code rowcall_gate}. One that says nothing is deleted. With no partition, a call is about the whole queue. */
public final class GateRepository extends Repository {

    public static final FeatureTables TABLES =
            new FeatureTables(List.of(), List.of("rowcall_gate", "rowcall_pace"), List.of(), List.of());

    /** Finds a row while the queue that it is given is paused. */
    public static final String PAUSED = "select 1 from {rowcall_gate} where name = ? and paused";

    public static final String OF_QUEUES = "{rowcall_gate} where partition_key is null";

    private static final String SELECT =
            "select coalesce(partition_key, queue), paused, rate_limit, global_concurrency, partition_rate_limit, partition_concurrency from ";

    private static final String PARTITIONS =
            "select partition_key from {rowcall_gate by id} where name >= ? and name < ? ";

    private static final String SET_LIMITS =
            "update {rowcall_gate} set rate_limit = ?, global_concurrency = ?, partition_rate_limit = ?, partition_concurrency = ? where name = ?";

    private static final String DELETE_IF_OPEN = """
            delete from {rowcall_gate} where name = ? and not paused
                and coalesce(rate_limit, partition_rate_limit) is null and coalesce(global_concurrency, partition_concurrency) is null
            """;

    public GateRepository(Transaction tx) {
        super(tx);
    }

    /** No queue's name has a slash. */
    static String name(String queue, @Nullable String partition) {
        return partition == null ? queue : queue + "/" + partition;
    }

    /** Returns whether that changed anything. */
    public boolean setPaused(String queue, @Nullable String partition, boolean paused) {
        String change = "update {rowcall_gate} set paused = ? where paused <> ? and name = ?";
        return change(queue, partition, name -> sql.update(change, paused, paused, name));
    }

    public boolean setLimits(String queue, @Nullable String partition, Limits limits) {
        return change(
                queue,
                partition,
                name -> sql.update(
                        SET_LIMITS,
                        limits.rateLimit(),
                        limits.globalConcurrency(),
                        limits.partitionRateLimit(),
                        limits.partitionConcurrency(),
                        name));
    }

    public Gate find(String queue, @Nullable String partition) {
        return read("{rowcall_gate} where name = ?", name(queue, partition)).values().stream()
                .findAny()
                .orElse(Gate.OPEN);
    }

    /** By partition, for those that have one. */
    public Map<String, Gate> of(String queue, Collection<String> partitions) {
        return read(
                "{rowcall_gate} where name {in ?}",
                Sql.texts(partitions.stream().map(each -> name(queue, each)).toList()));
    }

    /** By queue, for those that have one of their own. */
    public Map<String, Gate> ofQueues() {
        return read(OF_QUEUES);
    }

    /** The first of the queue's partitions that have one. A zero is the character after a slash. */
    public List<String> partitions(String queue, int limit) {
        return sql.strings(PARTITIONS + "order by name limit ?", queue + "/", queue + "0", limit);
    }

    public Set<String> pausedQueues() {
        return Set.copyOf(sql.strings("select queue from " + OF_QUEUES + " and paused"));
    }

    public Set<String> pausedPartitions(String queue) {
        return Set.copyOf(sql.strings(PARTITIONS + "and paused", queue + "/", queue + "0"));
    }

    /** It makes the row and locks it first, which on InnoDB locks no gap. Another transaction may delete it in between. */
    private boolean change(String queue, @Nullable String partition, ToIntFunction<String> update) {
        String name = name(queue, partition);
        do {
            sql.insertIfAbsent(
                    "insert into {rowcall_gate} (name, queue, partition_key) values (?, ?, ?) {or lock by name}",
                    name,
                    queue,
                    partition);
        } while (sql.update("update {rowcall_gate} set paused = paused where name = ?", name) == 0);
        boolean changed = update.applyAsInt(name) == 1;
        sql.update(DELETE_IF_OPEN, name);
        return changed;
    }

    private Map<String, Gate> read(String rows, Object... arguments) {
        Map<String, Gate> gates = new HashMap<>();
        sql.forEach(
                SELECT + rows,
                row -> gates.put(
                        row.text(1),
                        new Gate(
                                row.flag(2),
                                new Limits(
                                        row.textOrNull(3),
                                        row.integerOrNull(4),
                                        row.textOrNull(5),
                                        row.integerOrNull(6)))),
                arguments);
        return gates;
    }
}
