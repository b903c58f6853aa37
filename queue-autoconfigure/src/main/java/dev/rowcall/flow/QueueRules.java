package dev.rowcall.flow;

import dev.rowcall.store.Admission;
import dev.rowcall.store.ClaimRules;
import dev.rowcall.store.QueueTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The rules for one queue's claims. */
final class QueueRules implements ClaimRules {

    private final QueueTable table;
    private final Supplier<Limits> limits;

    QueueRules(QueueTable table, Supplier<Limits> limits) {
        this.table = table;
        this.limits = limits;
    }

    @Override
    public List<Admission> admissions() {
        Limits now = limits.get();
        List<Admission> admissions = new ArrayList<>();
        if (now.globalConcurrency() != null) {
            admissions.add(new GlobalConcurrency(table, now.globalConcurrency()));
        }
        if (now.rateLimit() != null) {
            admissions.add(new RateLimit(Rate.parse("The rate limit", now.rateLimit())));
        }
        return admissions;
    }
}
