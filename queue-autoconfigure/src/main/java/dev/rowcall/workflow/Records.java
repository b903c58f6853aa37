package dev.rowcall.workflow;

import dev.rowcall.StepInfo;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.workflow.store.Step;
import dev.rowcall.workflow.store.StepRepository;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A workflow's records, for one run. Only the job's owner can write them, and what cannot be read or written ends the run. */
final class Records {

    static final int MOST_RECORDS = 25_000;
    static final int MOST_BYTES = 64 * 1024 * 1024;

    /** The values that a run reads at its start take at most this much between them. */
    private static final int BYTES_AT_ONCE = 8 * 1024 * 1024;

    private static final int SMALL_VALUE = BYTES_AT_ONCE / MOST_RECORDS;

    private final Database database;
    private final Attempt attempt;
    private final RunEnd end;
    private final Map<Step.Key, Step> all = new LinkedHashMap<>();
    private final Set<Step.Key> stored = new HashSet<>();
    private final Map<Step.Key, Step> unsaved = new LinkedHashMap<>();
    private long bytes;
    private boolean hasRecords;

    Records(Database database, Attempt attempt, RunEnd end) {
        this.database = database;
        this.attempt = attempt;
        this.end = end;
        this.hasRecords = attempt.workflow().stage() != Stage.NEW;
    }

    void load() {
        if (attempt.workflow().stage() == Stage.NEW) {
            return;
        }
        List<Step> steps = inTransaction(tx -> {
            List<Step> small = StepRepository.of(tx).of(attempt.id(), SMALL_VALUE);
            boolean more = small.stream().anyMatch(step -> step.bytes() > SMALL_VALUE);
            return more && small.stream().mapToLong(Step::bytes).sum() <= BYTES_AT_ONCE
                    ? StepRepository.of(tx).of(attempt.id(), BYTES_AT_ONCE)
                    : small;
        });
        steps.forEach(this::remember);
    }

    Collection<Step> all() {
        return List.copyOf(all.values());
    }

    boolean isAnyStored() {
        return !stored.isEmpty();
    }

    boolean hasUnsaved(StepInfo.Kind kind) {
        return unsaved.values().stream().anyMatch(step -> step.kind() == kind);
    }

    /** Has a retry of the job retry those of these children that have gone wrong. */
    void redoChildren(Predicate<Step> wanted) {
        all().stream()
                .filter(step ->
                        step.kind() == StepInfo.Kind.CHILD && step.hasEnded() && step.state() != StepInfo.State.DONE)
                .filter(wanted)
                .forEach(step -> saveLater(step.toRedo()));
    }

    Optional<Step> find(Step.Key key) {
        return Optional.ofNullable(all.get(key));
    }

    /** A record that begins now, in the place of any earlier one. It is not saved. */
    Step begin(Step.Key key, StepInfo.Kind kind) {
        Step earlier = all.get(key);
        if (earlier == null && (all.size() >= MOST_RECORDS || bytes > MOST_BYTES)) {
            throw end.invalid(String.format(
                    Locale.ROOT,
                    "The workflow cannot begin '%s', because it has %,d records with %,d bytes, and the limits are %,d and %,d."
                            + " Keep keys in its steps and not documents, or leave a part of the work to a child",
                    key.name(),
                    all.size(),
                    bytes,
                    MOST_RECORDS,
                    MOST_BYTES));
        }
        return Step.begun(key, earlier == null ? all.size() : earlier.place(), kind, attempt.time());
    }

    /** Null if it has no value. */
    @Nullable
    String valueOf(Step step) {
        return step.json() != null || step.bytes() == 0
                ? step.json()
                : inTransaction(tx -> StepRepository.of(tx).value(attempt.id(), step.key()));
    }

    /** For a record that a replay would make again. It goes with the next that is saved. */
    void saveLater(Step step) {
        all.put(step.key(), step);
        unsaved.put(step.key(), step);
    }

    Step save(Step step) {
        if (!unsaved.isEmpty() || stored.contains(step.key())) {
            return save(tx -> step);
        }
        attempt.workflow().recording();
        if (!inTransaction(tx -> StepRepository.of(tx).addIfOwned(attempt.id(), attempt.leaseId(), hasRecords, step))) {
            throw end.with(Outcome.INTERRUPTED);
        }
        return saved(step);
    }

    /** The function runs in the transaction, once the job is known to be this run's. */
    Step save(Function<Transaction, Step> making) {
        return saved(inTransaction(tx -> write(tx, making)));
    }

    /** For a step's own transaction. Call {@link #saved} once that has committed. */
    Step write(Transaction tx, Function<Transaction, Step> making) {
        lock(tx);
        Step step = making.apply(tx);
        Map<Step.Key, Step> steps = new LinkedHashMap<>(unsaved);
        steps.put(step.key(), step);
        Map<Boolean, List<Step>> known =
                steps.values().stream().collect(Collectors.partitioningBy(each -> stored.contains(each.key())));
        if (!StepRepository.of(tx)
                .save(attempt.id(), known.getOrDefault(false, List.of()), known.getOrDefault(true, List.of()))) {
            throw end.with(Outcome.INTERRUPTED);
        }
        return step;
    }

    Step saved(Step step) {
        hasRecords = true;
        stored.addAll(unsaved.keySet());
        unsaved.clear();
        remember(step);
        return step;
    }

    void flush() {
        unsaved.values().stream().findFirst().ifPresent(this::save);
    }

    /** Locks the job for a write, and ends the run if it is no longer this run's. */
    void lock(Transaction tx) {
        attempt.workflow().recording();
        if (!StepRepository.of(tx).lockIfOwned(attempt.id(), attempt.leaseId(), hasRecords)) {
            throw end.with(Outcome.INTERRUPTED);
        }
    }

    <T> T inTransaction(Function<Transaction, T> work) {
        // A cancel's interrupt would keep the pool from handing out a connection.
        boolean interrupted = Thread.interrupted();
        try {
            return database.bounded(work);
        } catch (RuntimeException error) {
            throw end.failing(isOutage(error) ? new NotAttemptedException(error) : error);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** An error that only this workflow meets spends an attempt, or its step might run again without end. */
    private boolean isOutage(RuntimeException error) {
        return database.dialect().isLockTimeout(error) || !attempt.databaseTakesWrites();
    }

    private void remember(Step step) {
        Step earlier = all.put(step.key(), step);
        stored.add(step.key());
        bytes += step.bytes() - (earlier == null ? 0 : earlier.bytes());
    }
}
