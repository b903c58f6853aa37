package dev.rowcall.store;

import dev.rowcall.engine.Errors;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.engine.Outcome;
import dev.rowcall.engine.QueueStore;
import dev.rowcall.engine.Settlement;
import dev.rowcall.store.jdbc.Encoding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataIntegrityViolationException;

/** Writes outcomes. Each statement ends in the same guard, which only the claim's owner passes. */
final class Settlements {

    private record Write(String sql, List<Object> arguments) {}

    private static final long CAREFUL_NANOS = Duration.ofSeconds(1).toNanos();

    private final Database database;
    private final QueueTable table;
    private final String markStarted;

    private final String done;
    private final String retry;
    private final String fail;
    private final String release;
    private final String postpone;
    private final String cancel;
    private volatile long carefulUntil = System.nanoTime();

    Settlements(Database database, QueueTable table) {
        this.database = database;
        this.table = table;
        Dialect dialect = database.dialect();
        QueueTable.Columns columns = table.columns();
        String name = database.schema().qualify(columns.table());
        String cancelled = "'" + table.statuses().cancelled() + "'";
        // Standard SQL pads the shorter of two literals.
        String ready = "trim(case when cancel_requested then %s else '%s' end)"
                .formatted(cancelled, table.statuses().ready());

        String whileClaimed = " where lease_id = ? and " + dialect.isOneOf(columns.id());
        UnaryOperator<String> leaveAs =
                status -> "update %s set %s = %s, %s = %s, lease_id = null, start_marked = false"
                        .formatted(name, columns.status(), status, columns.statusDate(), dialect.now());
        String later = ", run_at = " + dialect.nowPlusMillis();
        String unspent = ", attempts = attempts - 1";

        markStarted = "update " + name + " set start_marked = true" + whileClaimed;
        String delete = "delete from " + name + whileClaimed;
        done = table.deletesDone()
                ? delete
                : leaveAs.apply("'" + table.statuses().done() + "'") + whileClaimed;
        retry = leaveAs.apply(ready) + later + ", last_error = ?" + whileClaimed;
        fail = leaveAs.apply("'FAILED'") + ", last_error = ?" + whileClaimed;
        release = leaveAs.apply(ready) + unspent + whileClaimed;
        postpone = leaveAs.apply(ready) + unspent + later + whileClaimed;
        cancel = leaveAs.apply(cancelled) + whileClaimed;
    }

    boolean markStarted(long leaseId, long id) {
        return database.unlessLocked(tx -> tx.update(markStarted, leaseId, new long[] {id}) == 1)
                .orElse(false);
    }

    boolean completeInTransaction(long leaseId, List<Long> rows) {
        try {
            return rows.size()
                    == database.inCallerTransaction(
                            tx -> tx.dialect().complete(tx, table, leaseId, Tx.array(rows), database.timeout()));
        } catch (DataAccessException error) {
            if (Errors.hasSqlState(error, Database.STILL_LOCKED)) {
                throw new NotAttemptedException("another transaction holds its row", error, Duration.ZERO);
            }
            throw error;
        }
    }

    int[] settle(List<Settlement> settlements) {
        try {
            return settle(settlements, database.encoding());
        } catch (DataIntegrityViolationException unstorable) {
            // An error's text may have a character that only the database knows it lacks. It must not block the batch.
            return settle(settlements, Encoding.ASCII);
        }
    }

    /** Locked rows are rare, and looking for them costs a statement. So it is done only for a while after one was met. */
    private int[] settle(List<Settlement> settlements, Encoding encoding) {
        if (settlements.stream().allMatch(each -> each.outcome() instanceof Outcome.Committed)) {
            return settlements.stream().mapToInt(each -> each.ids().size()).toArray();
        }
        Optional<int[]> applied = carefulUntil - System.nanoTime() > 0
                ? Optional.empty()
                : database.unlessLocked(tx -> write(tx, settlements, Set.of(), encoding));
        return applied.orElseGet(() -> database.inEngineTransaction(tx -> {
            Set<Long> held = tx.lockAllButHeld(
                    table.columns().table(),
                    table.columns().id(),
                    settlements.stream().flatMap(each -> each.ids().stream()).toList());
            if (!held.isEmpty()) {
                carefulUntil = System.nanoTime() + CAREFUL_NANOS;
            }
            return write(tx, settlements, held, encoding);
        }));
    }

    private int[] write(Tx tx, List<Settlement> settlements, Set<Long> held, Encoding encoding) {
        int[] applied = new int[settlements.size()];
        Map<String, Map<Integer, @Nullable Object[]>> batches = new LinkedHashMap<>();
        for (int i = 0; i < applied.length; i++) {
            Settlement settlement = settlements.get(i);
            Write write = write(settlement.outcome(), encoding);
            if (write == null) {
                applied[i] = settlement.ids().size();
                continue;
            }
            if (!held.isEmpty() && !Collections.disjoint(held, settlement.ids())) {
                applied[i] = QueueStore.LOCKED;
                continue;
            }
            List<Object> arguments = new ArrayList<>(write.arguments());
            arguments.add(settlement.leaseId());
            arguments.add(Tx.array(settlement.ids()));
            batches.computeIfAbsent(write.sql(), sql -> new LinkedHashMap<>()).put(i, arguments.toArray());
        }
        batches.forEach((sql, batch) -> {
            int[] counts = tx.batch(sql, new ArrayList<>(batch.values()));
            int next = 0;
            for (int index : batch.keySet()) {
                applied[index] = counts[next++];
            }
        });
        return applied;
    }

    /** Null where the handler's transaction has done the writing. */
    private @Nullable Write write(Outcome outcome, Encoding encoding) {
        if (outcome instanceof Outcome.Done) {
            return new Write(done, List.of());
        }
        if (outcome instanceof Outcome.Retry again) {
            return new Write(retry, List.of(again.delay().toMillis(), encoding.approximate(again.error())));
        }
        if (outcome instanceof Outcome.Failed failed) {
            return new Write(fail, List.of(encoding.approximate(failed.error())));
        }
        if (outcome instanceof Outcome.Released released) {
            return released.delay().isZero()
                    ? new Write(release, List.of())
                    : new Write(postpone, List.of(released.delay().toMillis()));
        }
        return outcome instanceof Outcome.Cancelled ? new Write(cancel, List.of()) : null;
    }
}
