package dev.rowcall.store;

import dev.rowcall.engine.LeaseStore;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The engine's {@link LeaseStore}. Renewal and recovery meet on the lease's row lock: whichever comes first wins, and a
 * lease that recovery has deleted never comes back.
 */
public final class DatabaseLeaseStore implements LeaseStore {

    private static final int LEASES_PER_RECOVERY = 50;

    private final Database database;
    private final List<Recovery> tables;
    private final Duration term;
    private final DedicatedConnection connection;
    private final String name;
    private final String withIds;

    public DatabaseLeaseStore(
            Database database, DedicatedConnection connection, List<QueueTable> tables, Duration term) {
        this.database = database;
        this.tables = tables.stream().map(Recovery::new).toList();
        this.term = term;
        this.connection = connection;
        this.name = database.schema().qualify("rowcall_lease");
        this.withIds = " where " + database.dialect().isOneOf("id");
    }

    @Override
    public Set<Long> renew(Collection<Long> leaseIds) {
        long[] ids = Tx.array(leaseIds);
        String renew =
                "update " + name + " set expires_at = " + database.dialect().nowPlusMillis() + withIds;
        return Set.copyOf(connection.inTransaction(tx -> tx.update(renew, term.toMillis(), ids) == ids.length
                ? leaseIds
                : tx.query("select id from " + name + withIds, row -> row.getLong(1), ids)));
    }

    @Override
    public void delete(Collection<Long> leaseIds) {
        connection.inTransaction(tx -> tx.update("delete from " + name + withIds, Tx.array(leaseIds)));
    }

    @Override
    public boolean anyExpired() {
        return connection.inTransaction(tx -> !lockExpired(tx, 1).isEmpty());
    }

    @Override
    public List<Recovered> recoverExpired() {
        return connection.inTransaction(tx -> {
            // Checked again, for a database that took no lock.
            String delete = "delete from " + name + " where id = ? and expires_at < "
                    + tx.dialect().now();
            List<Long> expired = lockExpired(tx, LEASES_PER_RECOVERY).stream()
                    .filter(id -> tx.update(delete, id) == 1)
                    .toList();
            return inEveryTable(table -> table.recoverUnder(tx, expired));
        });
    }

    @Override
    public List<Recovered> recoverOrphans() {
        return database.inEngineTransaction(tx -> inEveryTable(table -> table.recoverOrphans(tx)));
    }

    @Override
    public void disconnect() {
        connection.close();
    }

    private static List<Long> lockExpired(Tx tx, int limit) {
        return tx.lockSkippingLocked(
                tx.jpa().createQuery("select l.id from RowcallLease l where l.expiresAt < instant", Long.class), limit);
    }

    private List<Recovered> inEveryTable(Function<Recovery, List<Recovered>> step) {
        return tables.stream().map(step).flatMap(List::stream).toList();
    }
}
