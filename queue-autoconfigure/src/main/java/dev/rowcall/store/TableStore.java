package dev.rowcall.store;

import dev.rowcall.engine.Claim;
import dev.rowcall.engine.ClaimRequest;
import dev.rowcall.engine.EngineSettings;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.LaneOrder;
import dev.rowcall.engine.QueueStore;
import dev.rowcall.engine.Settlement;
import java.util.Collection;
import java.util.List;

/** The engine's {@link QueueStore} for any {@link QueueTable}. */
public final class TableStore implements QueueStore {

    private final Database database;
    private final QueueTable table;
    private final Claims claims;
    private final Settlements settlements;

    public TableStore(Database database, QueueTable table, EngineSettings settings) {
        this.database = database;
        this.table = table;
        this.claims = new Claims(database, table, settings);
        this.settlements = new Settlements(database, table);
    }

    public QueueTable table() {
        return table;
    }

    /** Has each claim of the queue pass these admissions, in order. */
    public void restrict(String queue, List<Admission> admissions) {
        claims.restrict(queue, admissions);
    }

    @Override
    public LaneOrder laneOrder() {
        return table.laneOrder();
    }

    @Override
    public List<Hint> poll(Collection<String> queues) {
        return database.inEngineTransaction(tx -> database.dialect().poll(tx, table, queues));
    }

    @Override
    public Claim claim(ClaimRequest request) {
        return claims.claim(request);
    }

    @Override
    public boolean markStarted(long leaseId, long id) {
        return settlements.markStarted(leaseId, id);
    }

    @Override
    public int[] settle(List<Settlement> outcomes) {
        return settlements.settle(outcomes);
    }

    @Override
    public boolean completeInTransaction(Settlement completion) {
        return settlements.completeInTransaction(completion.leaseId(), completion.ids());
    }
}
