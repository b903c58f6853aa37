package dev.rowcall.workflow;

import dev.rowcall.StepInfo;
import dev.rowcall.store.Transaction;
import dev.rowcall.workflow.store.Step;
import dev.rowcall.workflow.store.StepRepository;
import dev.rowcall.workflow.store.WorkflowRepository;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A workflow's records as they were last read. One that has ended stays as it is until the workflow's revision rises. So a later run
 * reads only the new records, and those that were open.
 */
final class History {
    /** The values that it holds take at most this much between them, beside the small ones. */
    private static final int BYTES_OF_VALUES = 8 * 1024 * 1024;

    private static final int SMALL_VALUE = BYTES_OF_VALUES / Records.MOST_RECORDS;
    private static final int BYTES_PER_RECORD = 400;

    private final Map<Step.Key, Step> steps = new LinkedHashMap<>();
    private final Map<Step.Key, Step> open = new HashMap<>();
    private WorkflowRepository.Standing standing = WorkflowRepository.Standing.FIRST;
    private @Nullable Step last;
    private long bytes;
    private long held;

    /** Reads what has changed since. */
    void update(Transaction tx, long job) {
        WorkflowRepository.Standing now = new WorkflowRepository(tx).of(job);
        if (now.revision() != standing.revision()) {
            clear();
        }
        standing = now;
        Step known = last;
        List<Step> later =
                withValues(tx, job, StepRepository.of(tx).from(job, known == null ? 0 : known.place(), SMALL_VALUE));
        // A failover may have lost the latest commits.
        if (known != null
                && (later.isEmpty()
                        || !later.get(0).key().equals(known.key())
                        || !later.get(0).startedAt().equals(known.startedAt()))) {
            clear();
            update(tx, job);
            return;
        }
        later.forEach(step -> open.remove(step.key()));
        List<Step> wereOpen = List.copyOf(open.values());
        withValues(tx, job, StepRepository.of(tx).at(job, wereOpen, SMALL_VALUE))
                .forEach(this::put);
        for (Step step : later) {
            put(step);
            last = step;
        }
    }

    WorkflowRepository.Standing standing() {
        return standing;
    }

    /** In their order. */
    Map<Step.Key, Step> steps() {
        return steps;
    }

    /** Of the values in the database. */
    long bytes() {
        return bytes;
    }

    /** About how much of the heap it takes. */
    long weight() {
        return held
                + (long) BYTES_PER_RECORD * steps.size()
                + Objects.toString(standing.state(), "").length();
    }

    /** The same records, with as many of their larger values as fit. */
    private List<Step> withValues(Transaction tx, long job, List<Step> read) {
        List<Step> fitting = new ArrayList<>();
        long room = BYTES_OF_VALUES - held;
        for (Step step : read) {
            if (step.bytes() > SMALL_VALUE && step.bytes() <= room) {
                fitting.add(step);
                room -= step.bytes();
            }
        }
        Map<Step.Key, Step> whole = StepRepository.of(tx).at(job, fitting, BYTES_OF_VALUES).stream()
                .collect(Collectors.toMap(Step::key, step -> step));
        return read.stream().map(step -> whole.getOrDefault(step.key(), step)).toList();
    }

    private void put(Step step) {
        Step earlier = steps.put(step.key(), step);
        bytes += step.bytes() - (earlier == null ? 0 : earlier.bytes());
        held += heldBy(step) - (earlier == null ? 0 : heldBy(earlier));
        open.compute(step.key(), (key, before) -> step.state() == StepInfo.State.WAITING || step.redo() ? step : null);
    }

    private void clear() {
        steps.clear();
        open.clear();
        last = null;
        bytes = 0;
        held = 0;
    }

    private static int heldBy(Step step) {
        return (step.json() == null ? 0 : step.bytes())
                + step.error().map(String::length).orElse(0);
    }
}
