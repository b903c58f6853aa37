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
import dev.rowcall.workflow.store.WorkflowRepository;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A workflow's records, for one run. Only the job's owner can write them, and what cannot be read or written ends the run. */
final class Records {

    static final int MOST_RECORDS = 25_000;
    static final int MOST_BYTES = 64 * 1024 * 1024;

    private final Database database;
    private final Attempt attempt;
    private final RunEnd end;
    private final History history;

    /** Those that this run has made or changed. */
    private final Map<Step.Key, Step> own = new LinkedHashMap<>();

    private final Set<Step.Key> stored = new HashSet<>();
    private final Map<Step.Key, Step> unsaved = new LinkedHashMap<>();
    private int count;
    private long bytes;
    private boolean hasRecords;

    Records(Database database, Attempt attempt, RunEnd end, History history) {
        this.history = history;
        this.database = database;
        this.attempt = attempt;
        this.end = end;
        this.hasRecords = attempt.workflow().stage() != Stage.NEW;
    }

    void load() {
        if (hasRecords) {
            inTransaction(tx -> {
                history.update(tx, attempt.id());
                return history;
            });
            count = history.steps().size();
            bytes = history.bytes();
        }
    }

    /** As the run has found it. */
    WorkflowRepository.Standing standing() {
        return history.standing();
    }

    Collection<Step> all() {
        Map<Step.Key, Step> all = new LinkedHashMap<>(history.steps());
        all.putAll(own);
        return all.values();
    }

    boolean isAnyStored() {
        return !stored.isEmpty() || !history.steps().isEmpty();
    }

    boolean hasUnsaved(StepInfo.Kind kind) {
        return unsaved.values().stream().anyMatch(step -> step.kind() == kind);
    }

    /** Has a retry of the job retry those of these children that have gone wrong. */
    void redoChildren(Predicate<Step> wanted) {
        all().stream()
                .filter(step -> step.childId().isPresent() && step.hasEnded() && step.state() != StepInfo.State.DONE)
                .filter(wanted)
                .forEach(step -> saveLater(step.toRedo()));
    }

    Optional<Step> find(Step.Key key) {
        Step changed = own.get(key);
        return Optional.ofNullable(changed != null ? changed : history.steps().get(key));
    }

    /** A record that begins now, in the place of any earlier one. It is not saved. */
    Step begin(Step.Key key, StepInfo.Kind kind) {
        Step earlier = find(key).orElse(null);
        if (earlier == null && (count >= MOST_RECORDS || bytes > MOST_BYTES)) {
            throw end.invalid(String.format(
                    Locale.ROOT,
                    "The workflow cannot begin '%s', because it has %,d records with %,d bytes, and the limits are %,d and %,d."
                            + " Keep keys in its steps and not documents, or go on with continueWith",
                    key.name(),
                    count,
                    bytes,
                    MOST_RECORDS,
                    MOST_BYTES));
        }
        return Step.begun(key, earlier == null ? count : earlier.place(), kind, attempt.time());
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
        put(step);
        unsaved.put(step.key(), step);
    }

    Step save(Step step) {
        if (!unsaved.isEmpty() || isStored(step)) {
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
        Map<Boolean, List<Step>> known = steps.values().stream().collect(Collectors.partitioningBy(this::isStored));
        if (steps.values().stream().anyMatch(Step::redo)) {
            new WorkflowRepository(tx).revise(attempt.id());
        }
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
        put(step);
        stored.add(step.key());
        return step;
    }

    void flush() {
        unsaved.values().stream().findFirst().ifPresent(this::save);
    }

    /** Saves what is unsaved, and then does the work in a transaction, once the job is known to be this run's. */
    void change(Consumer<Transaction> work) {
        flush();
        hasRecords = inTransaction(tx -> {
            lock(tx);
            work.accept(tx);
            return true;
        });
    }

    /** For the records of children, which others write too. */
    List<Step> readAgain(Transaction tx, List<Step> children) {
        List<Step> now = StepRepository.of(tx).at(attempt.id(), children, 0);
        now.forEach(this::put);
        return now;
    }

    boolean isLast(Step step) {
        return step.place() == count - 1;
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

    private boolean isStored(Step step) {
        return stored.contains(step.key()) || history.steps().containsKey(step.key());
    }

    private void put(Step step) {
        Optional<Step> earlier = find(step.key());
        own.put(step.key(), step);
        count += earlier.isPresent() ? 0 : 1;
        bytes += step.bytes() - earlier.map(Step::bytes).orElse(0);
    }
}
