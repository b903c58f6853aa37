package dev.rowcall.flow;

import dev.rowcall.engine.port.ClaimedRow;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Position;
import dev.rowcall.store.DueRows;
import dev.rowcall.store.JobTable;
import dev.rowcall.store.PartitionRepository;
import dev.rowcall.store.PartitionRepository.Head;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds one queue's partitions that have due jobs, at a cost that follows those and not the jobs. One claim uses it at a time. */
final class DuePartitions {

    private static final int FEW_JOBS = 100;
    private static final long AFTER_A_BACKLOG = Duration.ofSeconds(1).toNanos();

    private final String queue;
    private final BiConsumer<Cursor, Position> passedOver;
    private final Ticker ticker;
    private long backlogUntil;

    /** The consumer hears of a job that requests may keep locked for ever. See {@link PassedOverJobs}. */
    DuePartitions(String queue, BiConsumer<Cursor, Position> passedOver, Ticker ticker) {
        this.ticker = ticker;
        this.queue = queue;
        this.passedOver = passedOver;
    }

    /**
     * In the order of their names. Going from name to name passes the jobs that are not due, of which there may be millions. So
     * while few are due, it finds the names from those.
     */
    List<String> after(Transaction tx, Cursor lane, @Nullable String last, Instant dueBy, int limit) {
        if (ticker.nanos() - backlogUntil >= 0) {
            List<String> ofEach =
                    PartitionRepository.of(tx).ofEarliestDue(queue, lane.from().runAt(), dueBy, FEW_JOBS);
            if (ofEach.size() < FEW_JOBS) {
                return new TreeSet<>(ofEach)
                        .stream()
                                .filter(name -> last == null || name.compareTo(last) > 0)
                                .limit(limit)
                                .toList();
            }
            backlogUntil = ticker.nanos() + AFTER_A_BACKLOG;
        }
        return PartitionRepository.of(tx).dueAfter(queue, last, dueBy, limit);
    }

    /** Up to so many of each partition's first jobs, as far as the room in the claim lasts. A locked job holds up no other. */
    Map<String, List<ClaimedRow>> firstJobs(Transaction tx, DueRows due, Map<String, Integer> counts, int room) {
        if (counts.isEmpty()) {
            return Map.of();
        }
        List<Head> heads = PartitionRepository.of(tx).heads(queue, counts, false).stream()
                .limit(room)
                .toList();
        Map<Long, ClaimedRow> rows = rowsOf(due, heads);
        if (rows.size() < heads.size() && tx.passesOverLockedRows()) {
            reportPassedOver(heads, rows.keySet());
            heads = PartitionRepository.of(tx).heads(queue, counts, true).stream()
                    .limit(room)
                    .toList();
            rows = rowsOf(due, heads);
        }
        Map<String, List<ClaimedRow>> jobs = new LinkedHashMap<>();
        for (Head head : heads) {
            ClaimedRow row = rows.get(head.position().id());
            if (row != null) {
                jobs.computeIfAbsent(head.partition(), name -> new ArrayList<>())
                        .add(row);
            }
        }
        return jobs;
    }

    private static Map<Long, ClaimedRow> rowsOf(DueRows due, List<Head> heads) {
        return due.byId(
                JobTable.PARTITIONED,
                heads.stream().map(head -> head.position().id()).toList());
    }

    private void reportPassedOver(List<Head> heads, Set<Long> taken) {
        heads.stream()
                .filter(head ->
                        head.joinable() && !taken.contains(head.position().id()))
                .map(Head::position)
                .min(Comparator.naturalOrder())
                .ifPresent(job -> passedOver.accept(new Cursor(JobTable.PARTITIONED, job), job.next()));
    }
}
