package dev.rowcall.job.store;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.ValueRows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Inserts many jobs in a statement.  */
final class MySqlEnqueueRepository extends EnqueueRepository {

    MySqlEnqueueRepository(Transaction tx) {
        super(tx);
    }

    /** The ids of one statement are an even step apart, since the server knows beforehand how many it needs. */
    @Override
    public Inserted insert(String queue, Origin origin, List<NewJob> jobs) {
        Instant now = sql.now();
        List<Hint> hints = new ArrayList<>();
        for (ValueRows some : ValueRows.of(jobs, job -> job.values(queue, origin, now))) {
            sql.update(INSERT + "values {rows ?}", some);
            sql.forEach("select last_insert_id(), @@auto_increment_increment", ids -> {
                for (int place = 0; place < some.rows().size(); place++) {
                    hints.add(hint(queue, jobs.get(hints.size()), ids.number(1) + place * ids.number(2), now));
                }
            });
        }
        return new Inserted(hints);
    }
}
