package dev.rowcall.flow;

import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.settings.Limits;
import dev.rowcall.settings.Rate;
import dev.rowcall.store.Admission;
import dev.rowcall.store.ClaimRules;
import dev.rowcall.store.DueRows;
import dev.rowcall.store.JobTable;
import dev.rowcall.store.QueueTable;
import dev.rowcall.store.Selection;
import dev.rowcall.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The rules for one queue's claims: its limits, and the turns of its partitions. */
final class QueueRules implements ClaimRules {

    private final QueueTable table;
    private final Supplier<Limits> limits;
    private final PartitionTurns turns;

    QueueRules(QueueTable table, Supplier<Limits> limits, PartitionTurns turns) {
        this.table = table;
        this.limits = limits;
        this.turns = turns;
    }

    @Override
    public Selection select(Transaction tx, ClaimRequest request, DueRows due) {
        return request.cursors().stream()
                .filter(cursor -> cursor.lane() == JobTable.PARTITIONED && table instanceof JobTable)
                .findFirst()
                .map(lane -> turns.select(tx, request, lane, due))
                .orElseGet(() -> ClaimRules.super.select(tx, request, due));
    }

    @Override
    public List<Admission> admissions() {
        Limits now = limits.get();
        List<Admission> admissions = new ArrayList<>();
        if (now.globalConcurrency() != null) {
            admissions.add(new GlobalConcurrency(table, now.globalConcurrency()));
        }
        if (now.rateLimit() != null) {
            admissions.add(new RateLimit(Rate.parse(now.rateLimit())));
        }
        return admissions;
    }
}
