package dev.rowcall.store.queue;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.LeaseStore;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Slices;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Implements the engine's {@link LeaseStore}. Renewal and recovery meet on the lease's row lock: whichever comes first wins,
 * and a lease that recovery has deleted never comes back.
 */
public final class DatabaseLeaseStore implements LeaseStore {

    private static final int LEASES_PER_RECOVERY = 50;

    private final Database database;
    private final DedicatedConnection connection;
    private final List<QueueTable> tables;
    private final Duration term;

    public DatabaseLeaseStore(
            Database database, DedicatedConnection connection, List<QueueTable> tables, Duration term) {
        this.database = database;
        this.connection = connection;
        this.tables = tables;
        this.term = term;
    }

    @Override
    public Set<Long> renew(Collection<Long> leaseIds) {
        return Set.copyOf(connection.inTransaction(tx -> new LeaseRepository(tx).renew(leaseIds, term)));
    }

    @Override
    public void delete(Collection<Long> leaseIds) {
        connection.inTransaction(tx -> new LeaseRepository(tx).delete(leaseIds));
    }

    @Override
    public boolean anyExpired() {
        return connection.inTransaction(
                tx -> !new LeaseRepository(tx).lockExpired(1).isEmpty());
    }

    @Override
    public List<Recovered> recoverExpired() {
        return connection.inTransaction(tx -> {
            List<Long> lost = new LeaseRepository(tx)
                    .lockExpired(LEASES_PER_RECOVERY).stream()
                            .filter(new LeaseRepository(tx)::deleteIfExpired)
                            .toList();
            return byLane(tables.stream().flatMap(table -> recoverUnder(tx, table, lost)));
        });
    }

    @Override
    public List<Recovered> recoverOrphans() {
        return database.inEngineTransaction(tx -> byLane(tables.stream()
                .flatMap(table -> Stream.concat(
                        // Two steps. In one statement, a row claimed anew during it would be checked against the leases
                        // of before.
                        recoverUnder(tx, table, new RecoveryRepository(tx, table).missingLeases(LEASES_PER_RECOVERY)),
                        recover(tx, table, new RecoveryRepository(tx, table).stale(), List.of()).stream()))));
    }

    @Override
    public void disconnect() {
        connection.close();
    }

    private static Stream<Hint> recoverUnder(Transaction tx, QueueTable table, List<Long> leases) {
        return Slices.of(new RecoveryRepository(tx, table).under(leases), RecoveryRepository.ROWS_PER_STATEMENT)
                .stream()
                .flatMap(found -> recover(tx, table, found, leases).stream());
    }

    /** A row that its handler's transaction has locked is passed over. If that rolls back, it is an orphan. */
    private static List<Hint> recover(Transaction tx, QueueTable table, List<Long> found, List<Long> leases) {
        List<Hint> rows =
                found.isEmpty() ? List.of() : new RecoveryRepository(tx, table).lockIfAbandoned(found, leases);
        List<Long> ids = rows.stream().map(row -> row.from().id()).toList();
        if (ids.isEmpty()) {
            return List.of();
        }
        table.beforeRecovery(tx, ids);
        // Where the query took no locks, the rows may have been settled since.
        if (StatusRepository.of(tx, table).recoverIfAbandoned(ids, leases) == 0) {
            return List.of();
        }
        table.afterRecovery(tx, ids);
        return rows;
    }

    private static List<Recovered> byLane(Stream<Hint> rows) {
        return List.copyOf(rows.collect(Collectors.toMap(
                        row -> List.of(row.queue(), row.lane()),
                        row -> new Recovered(row, 1),
                        (one, other) -> new Recovered(one.first().earlier(other.first()), one.count() + other.count())))
                .values());
    }
}
