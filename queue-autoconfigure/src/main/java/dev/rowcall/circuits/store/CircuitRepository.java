package dev.rowcall.circuits.store;

import dev.rowcall.CircuitInfo;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The rows of {@code rowcall_circuit}. There is one only from a failure to the next success. An empty partition stands for none. */
public final class CircuitRepository extends Repository {

    public static final FeatureTables TABLES =
            new FeatureTables(List.of(), List.of("rowcall_circuit"), List.of(), List.of());

    private static final int MOST_SHOWN = 100;
    private static final int ROWS_PER_PURGE = 5_000;

    private static final String FIND = """
            select partition_key, failures, probes, {now}, probe_at, probe_lease, (select 1 from {rowcall_lease} l where l.id = c.probe_lease)
            from {rowcall_circuit c by id} where name {in ?}
            """;

    private static final String OPEN =
            "select queue, partition_key, opened_at, probe_at, error from {rowcall_circuit} where opened_at is not null and ";

    private static final String HOLD = """
            update {rowcall_circuit} set opened_at = coalesce(opened_at, failed_at), probes = probes + 1, probe_at = {now + ? ms}, probe_lease = null where name = ?
            """;

    /** The time keeps other nodes off until the probe's claim has made its lease. */
    private static final String TAKE_PROBE = """
            update {rowcall_circuit} set probe_lease = ?, probe_at = {now + 1000 ms}
            where name = ? and probe_at <= {now} and coalesce(probe_lease, 0) = ?
            """;

    private record Open(String queue, Optional<String> partition, Instant openedAt, Instant nextProbeAt, String error)
            implements CircuitInfo {}

    private final String queue;

    public CircuitRepository(Transaction tx, String queue) {
        super(tx);
        this.queue = queue;
    }

    /** By queue. */
    public static Map<String, Long> countOpen(Transaction tx) {
        return tx.sql()
                .counts("select queue, count(*) from {rowcall_circuit} where opened_at is not null group by queue");
    }

    /** Deletes some whose latest failure is so old. Returns whether there may be more. */
    public static boolean deleteIdle(Transaction tx, Duration age) {
        List<String> idle = tx.sql()
                .strings(
                        "select name from {rowcall_circuit} where failed_at < {now + ? ms} limit ?",
                        -age.toMillis(),
                        ROWS_PER_PURGE);
        return !idle.isEmpty()
                && tx.sql().update("{delete from rowcall_circuit by id} where name {in ?}", Sql.texts(idle))
                        == ROWS_PER_PURGE;
    }

    public List<Circuit> find(Collection<String> partitions) {
        return sql.query(
                FIND,
                row -> {
                    Instant probeAt = row.timeOrNull(5);
                    return new Circuit(
                            Objects.toString(row.textOrNull(1), ""),
                            row.integer(2),
                            probeAt != null,
                            row.integer(3),
                            probeAt == null ? Duration.ZERO : Duration.between(row.time(4), probeAt),
                            row.numberOrNull(6),
                            row.integer(7) == 1);
                },
                Sql.texts(partitions.stream().map(this::name).toList()));
    }

    /** Locks the row. Empty if a success has come in between. */
    public Optional<Circuit> addFailure(String partition, String error) {
        sql.insertIfAbsent(
                "insert into {rowcall_circuit} (name, queue, partition_key, failed_at) values (?, ?, ?, {now}) {or lock by name}",
                name(partition),
                queue,
                partition.isEmpty() ? null : partition);
        sql.update(
                "update {rowcall_circuit} set failures = failures + 1, failed_at = {now}, error = ? where name = ?",
                sql.encoding().approximate(error),
                name(partition));
        return find(List.of(partition)).stream().findFirst();
    }

    /** Opens it, or keeps it open, until the next probe. */
    public void hold(String partition, Duration time) {
        sql.update(HOLD, time.toMillis(), name(partition));
    }

    /** Returns false if another node was first. */
    public boolean takeProbe(Circuit seen, long leaseId) {
        return sql.update(
                        TAKE_PROBE, leaseId, name(seen.partition()), Objects.requireNonNullElse(seen.probeLease(), 0L))
                == 1;
    }

    public boolean delete(String partition) {
        return sql.update("delete from {rowcall_circuit} where name = ?", name(partition)) == 1;
    }

    public boolean deleteIfOpen(String partition) {
        return sql.latest().delete("from {rowcall_circuit} where name = ? and opened_at is not null", name(partition));
    }

    public List<CircuitInfo> open() {
        return sql.query(OPEN + "queue = ? order by name limit ?", CircuitRepository::read, queue, MOST_SHOWN);
    }

    public Set<String> openPartitions() {
        return Set.copyOf(sql.strings(
                "select coalesce(partition_key, '') from {rowcall_circuit} where opened_at is not null and queue = ?",
                queue));
    }

    public void forgetErrors() {
        List<String> names = sql.strings("select name from {rowcall_circuit} where queue = ?", queue);
        if (!names.isEmpty()) {
            sql.update(
                    "update {rowcall_circuit by id} set error = 'The error was erased' where name {in ?}",
                    Sql.texts(names));
        }
    }

    public Optional<CircuitInfo> findOpen(String partition) {
        return sql.first(OPEN + "name = ?", CircuitRepository::read, name(partition));
    }

    private String name(String partition) {
        return partition.isEmpty() ? queue : queue + "/" + partition;
    }

    private static CircuitInfo read(ResultRow row) throws SQLException {
        return new Open(row.text(1), Optional.ofNullable(row.textOrNull(2)), row.time(3), row.time(4), row.text(5));
    }
}
