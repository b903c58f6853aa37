package dev.rowcall.flow;

import dev.rowcall.engine.Task;
import dev.rowcall.job.JobLinks;
import dev.rowcall.store.Database;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Lets the jobs go that were waiting for one that has ended. This happens after that job's commit and not inside it,
 * where a handler's isolation might hide them. The node that ended the job does it at once; a sweep by every node
 * covers one that died in between.
 */
final class Successors {

    private static final Duration WHILE_LOCKED = Duration.ofMillis(50);
    private static final Duration BETWEEN_SWEEPS = Duration.ofSeconds(5);
    private static final int PAUSE_PER_COST = 20;

    private final Database database;
    private final OrderKeys orderKeys;
    private final Groups groups;
    private final boolean sweeps;
    private final Set<JobLinks> ended = ConcurrentHashMap.newKeySet();
    private final Task task = new Task("successors", this::runOnce);
    private long nextSweep = System.nanoTime();
    private long sweptTo;

    Successors(Database database, OrderKeys orderKeys, Groups groups, boolean sweeps) {
        this.database = database;
        this.orderKeys = orderKeys;
        this.groups = groups;
        this.sweeps = sweeps;
    }

    Task task() {
        return task;
    }

    /** Returns at once. It does no harm if the job has not ended after all. */
    void after(JobLinks job) {
        ended.add(job);
        task.wake();
    }

    void sweepEverything() {
        ended.clear();
        boolean more = true;
        while (more) {
            more = database.write(this::sweepPage);
        }
    }

    private Duration runOnce() {
        List<JobLinks> all = List.copyOf(ended);
        all.forEach(ended::remove);
        try {
            for (int from = 0; from < all.size(); from += OrderKeys.KEYS_PER_ROUND) {
                List<JobLinks> some = all.subList(from, Math.min(all.size(), from + OrderKeys.KEYS_PER_ROUND));
                comeBackTo(database.inEngineTransaction(tx -> follow(tx, some)));
            }
        } catch (RuntimeException error) {
            ended.addAll(all);
            throw error;
        }
        if (sweeps && nextSweep - System.nanoTime() <= 0) {
            sweep();
        }
        if (!ended.isEmpty()) {
            return WHILE_LOCKED;
        }
        return sweeps ? Duration.ofNanos(nextSweep - System.nanoTime()) : Task.UNTIL_WOKEN;
    }

    private List<OrderKeys.Line> follow(Tx tx, List<JobLinks> jobs) {
        List<Long> groupIds = jobs.stream()
                .map(JobLinks::group)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        for (int from = 0; from < groupIds.size(); from += Groups.GROUPS_PER_ROUND) {
            groups.finishIfOver(tx, groupIds.subList(from, Math.min(groupIds.size(), from + Groups.GROUPS_PER_ROUND)));
        }
        List<OrderKeys.Line> lines = new ArrayList<>();
        jobs.stream()
                .filter(job -> job.orderKey() != null)
                .collect(Collectors.groupingBy(
                        JobLinks::queue, Collectors.mapping(JobLinks::orderKey, Collectors.toSet())))
                .forEach((queue, keys) -> lines.addAll(orderKeys.lines(tx, queue, keys)));
        return orderKeys.advance(tx, lines);
    }

    /** One page of keys at a time, with pauses that keep a sweep of millions a small share of the database's time. */
    private void sweep() {
        long start = System.nanoTime();
        boolean more = database.inEngineTransaction(this::sweepPage);
        long end = System.nanoTime();
        nextSweep = end
                + (more
                        ? Math.min((end - start) * PAUSE_PER_COST, BETWEEN_SWEEPS.toNanos())
                        : BETWEEN_SWEEPS.toNanos());
    }

    private boolean sweepPage(Tx tx) {
        boolean moreGroups = groups.finishAnyThatAreOver(tx);
        List<OrderKeys.Line> page = orderKeys.linesAfter(tx, sweptTo);
        comeBackTo(orderKeys.advance(tx, page));
        sweptTo = page.size() < OrderKeys.KEYS_PER_ROUND
                ? 0
                : page.get(page.size() - 1).id();
        return moreGroups || sweptTo != 0;
    }

    private void comeBackTo(List<OrderKeys.Line> locked) {
        locked.forEach(line -> ended.add(new JobLinks(line.queue(), line.key(), null)));
    }
}
