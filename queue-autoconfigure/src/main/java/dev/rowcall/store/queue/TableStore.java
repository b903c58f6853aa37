package dev.rowcall.store.queue;

import dev.rowcall.engine.EngineSettings;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.DatabaseRef;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.LaneOrder;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.engine.port.Settlement;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Encoding;
import dev.rowcall.store.jdbc.NestedConnection;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataIntegrityViolationException;

/** Implements the engine's {@link QueueStore} on any {@link QueueTable}: it picks each call's transaction, and calls the repositories. */
public final class TableStore implements QueueStore {

    private static final long CAREFUL_NANOS = Duration.ofSeconds(1).toNanos();

    /** A paused queue of the main database is looked at this often, so that a resume needs no signal. */
    private static final Duration WHILE_PAUSED = Duration.ofMillis(400);

    private final Database database;
    private final QueueTable table;
    private final EngineSettings settings;
    private final Gates gates;
    private final DatabaseRef which;
    private final Set<String> seenPaused = ConcurrentHashMap.newKeySet();
    private volatile long carefulUntil = System.nanoTime();

    public TableStore(Database database, QueueTable table, EngineSettings settings, Gates gates) {
        this(database, table, settings, gates, DatabaseRef.MAIN);
    }

    public TableStore(Database database, QueueTable table, EngineSettings settings, Gates gates, DatabaseRef which) {
        this.which = which;
        this.gates = gates;
        this.database = database;
        this.table = table;
        this.settings = settings;
    }

    public QueueTable table() {
        return table;
    }

    @Override
    public LaneOrder laneOrder() {
        return table.laneOrder();
    }

    @Override
    public List<Hint> poll(Collection<String> queues) {
        return database.inEngineTransaction(tx -> gates.withoutPausedPartitions(tx, table.poll(tx, queues)));
    }

    @Override
    public List<Hint> pollRecent(Collection<String> queues, Duration window) {
        return database.inEngineTransaction(tx -> gates.withoutPausedPartitions(tx, table.poll(tx, queues, window)));
    }

    @Override
    public Claim claim(ClaimRequest request) {
        List<Admission> toAsk = gates.admissions(table, request.queue());
        return database.inEngineTransaction(tx -> {
            database.dialect().keepPlans(tx.sql());
            // The statement that takes the rows checks for a pause. Asking first only spares a paused queue from
            // reading them.
            if (seenPaused.remove(request.queue())
                    && new LeaseRepository(tx).isPaused(NewLease.of(request, settings, gates))) {
                return paused(request);
            }
            return claim(tx, request, toAsk, toAsk.isEmpty());
        });
    }

    @Override
    public boolean markStarted(long leaseId, long id) {
        return database.unlessLocked(tx -> StatusRepository.of(tx, table).markStartedIfOwned(leaseId, id))
                .orElse(false);
    }

    @Override
    public int[] settle(List<Settlement> settlements) {
        if (settlements.stream().allMatch(TableStore::isCommitted)) {
            return settlements.stream().mapToInt(each -> each.ids().size()).toArray();
        }
        try {
            return settle(settlements, database.encoding());
        } catch (DataIntegrityViolationException unstorable) {
            // An error's text may have a character that only the database knows it lacks. It must not block the batch.
            return settle(settlements, Encoding.ASCII);
        }
    }

    @Override
    public boolean isRefusal(RuntimeException error) {
        return database.dialect().isRefusal(error);
    }

    @Override
    public boolean completeInTransaction(Settlement completion, boolean mayCommit) {
        try {
            return database.inCallerTransaction(tx -> {
                boolean owned = StatusRepository.of(tx, table)
                                .completeForHandler(
                                        completion,
                                        mayCommit
                                                && completion.linked().isEmpty()
                                                && !(tx.sql().connection() instanceof NestedConnection))
                        == completion.ids().size();
                afterOutcomes(tx, owned ? List.of(completion) : List.of());
                return owned;
            });
        } catch (DataAccessException error) {
            if (database.dialect().isLockTimeout(error)) {
                throw new NotAttemptedException("another transaction holds its row", error, Duration.ZERO);
            }
            throw error;
        }
    }

    private Claim claim(Transaction tx, ClaimRequest request, List<Admission> toAsk, boolean last) {
        if (request.limit() == 0) {
            return Claim.nothing(request.cursors());
        }
        if (toAsk.isEmpty()) {
            return new ClaimRepository(tx, table)
                    .claim(request, gates, NewLease.of(request, settings, gates), last)
                    .orElseGet(() -> paused(request));
        }
        Admission.Allowance allowance = toAsk.get(0).admit(tx, request.queue(), request.limit());
        Claim claim = claim(tx, request.upTo(allowance.rows()), toAsk.subList(1, toAsk.size()), false);
        return claim.pausingAtLeast(allowance.afterClaim().apply(claim.rows().size()));
    }

    private Claim paused(ClaimRequest request) {
        seenPaused.add(request.queue());
        return Claim.nothing(which.main() ? request.cursors() : List.of()).pausingAtLeast(WHILE_PAUSED);
    }

    /** Locked rows are rare, and looking for them costs a statement. So where it can, it looks only for a while after one was met. */
    private int[] settle(List<Settlement> settlements, Encoding errors) {
        Optional<int[]> applied = !database.dialect().mayWaitBriefly() || carefulUntil - System.nanoTime() > 0
                ? Optional.empty()
                : database.unlessLocked(tx -> write(tx, settlements, Set.of(), errors));
        return applied.orElseGet(() -> database.inEngineTransaction(tx -> {
            Set<Long> held = StatusRepository.of(tx, table)
                    .tryLock(settlements.stream()
                            .flatMap(each -> each.ids().stream())
                            .toList());
            if (!held.isEmpty()) {
                carefulUntil = System.nanoTime() + CAREFUL_NANOS;
            }
            return write(tx, settlements, held, errors);
        }));
    }

    private int[] write(Transaction tx, List<Settlement> settlements, Set<Long> held, Encoding errors) {
        Predicate<Settlement> locked = each -> !held.isEmpty() && !Collections.disjoint(held, each.ids());
        List<Settlement> written = settlements.stream()
                .filter(each -> !isCommitted(each) && !locked.test(each))
                .toList();
        database.dialect().keepPlans(tx.sql());
        table.beforeOutcomes(tx, written, errors);
        boolean last = written.stream().allMatch(each -> each.linked().isEmpty());
        int[] applied = StatusRepository.of(tx, table).settleIfOwned(written, errors, last);
        afterOutcomes(
                tx,
                IntStream.range(0, applied.length)
                        .filter(i -> applied[i] > 0)
                        .mapToObj(written::get)
                        .toList());
        PrimitiveIterator.OfInt counts = IntStream.of(applied).iterator();
        return settlements.stream()
                .mapToInt(each -> isCommitted(each) ? each.ids().size() : locked.test(each) ? LOCKED : counts.nextInt())
                .toArray();
    }

    private void afterOutcomes(Transaction tx, List<Settlement> written) {
        List<LinkedJob> links =
                written.stream().flatMap(each -> each.linked().stream()).toList();
        if (!links.isEmpty()) {
            table.afterOutcome(tx, links);
        }
    }

    private static boolean isCommitted(Settlement settlement) {
        return settlement.outcome() instanceof Outcome.Committed;
    }
}
