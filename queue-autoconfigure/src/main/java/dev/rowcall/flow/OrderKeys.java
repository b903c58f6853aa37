package dev.rowcall.flow;

import dev.rowcall.JobStatus;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.store.Database;
import dev.rowcall.store.EnqueueRepository;
import dev.rowcall.store.JobStatusRepository;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.OrderHoldRepository;
import dev.rowcall.store.OrderKeyRepository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.UniqueKeyRepository;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Order per key. An enqueue locks the key's row and draws the next turn, so turns rise in commit order. Only the
 * unfinished job with the lowest turn is ever READY or PROCESSING. The others are WAITING, out of the claim's way. A FAILED job
 * keeps them so until it is retried, cancelled or deleted.
 */
final class OrderKeys {

    private static final int KEYS_PER_CHECK = 1_000;

    private final Database database;
    private final Consumer<Hint> announcer;
    private long checkedUpTo;

    OrderKeys(Database database, Consumer<Hint> announcer) {
        this.database = database;
        this.announcer = announcer;
    }

    /** How a to-do row names a key. No queue's name has a slash. */
    static String subject(String queue, @Nullable String key) {
        return queue + "/" + key;
    }

    /** Gives each job with an order key its turn. Only a key's very first turn can start at once. */
    static List<NewJob> lineUp(Transaction tx, String queue, List<NewJob> jobs) {
        SortedMap<String, Integer> counts = new TreeMap<>();
        jobs.stream().map(NewJob::orderKey).filter(Objects::nonNull).forEach(key -> counts.merge(key, 1, Integer::sum));
        if (counts.isEmpty()) {
            return jobs;
        }
        Map<String, Long> turns = new HashMap<>(EnqueueRepository.of(tx).drawTurns(queue, counts));
        counts.forEach((key, count) -> turns.merge(key, (long) -count, Long::sum));
        List<NewJob> lined = new ArrayList<>(jobs.size());
        for (NewJob job : jobs) {
            String key = job.orderKey();
            long turn = key == null ? 0 : turns.merge(key, 1L, Long::sum);
            lined.add(key == null ? job : job.atTurn(turn).in(statusAt(turn)));
        }
        return lined;
    }

    /** For an ended job that is to run again: the last turn of its key. Null if it has no key, or holds it and so keeps its place. */
    static @Nullable Long turnToGoOn(Transaction tx, long id, LinkedJob job) {
        String key = job.orderKey();
        return key == null || new OrderHoldRepository(tx).remove(id)
                ? null
                : Objects.requireNonNull(EnqueueRepository.of(tx)
                        .drawTurns(job.queue(), new TreeMap<>(Map.of(key, 1)))
                        .get(key));
    }

    static JobStatus statusAt(long turn) {
        return turn == 1 ? JobStatus.READY : JobStatus.WAITING;
    }

    /**
     * Gives the turn to each key's first job if it waits, and forgets keys with no job. Returns the keys that another transaction
     * holds, which the caller must come back to: that transaction may be adding a job as WAITING.
     */
    List<String> promote(Transaction tx, Set<String> subjects) {
        List<OrderKeyRepository.Line> lines = new ArrayList<>();
        subjects.stream()
                .map(subject -> subject.split("/", 2))
                .collect(Collectors.groupingBy(
                        parts -> parts[0], Collectors.mapping(parts -> parts[1], Collectors.toList())))
                .forEach((queue, keys) -> lines.addAll(new OrderKeyRepository(tx).lines(queue, keys)));
        return promote(tx, lines);
    }

    /** Looks at the next page of all keys, for jobs that someone's own SQL has ended. */
    Duration checkPage() {
        database.inEngineTransaction(tx -> {
            List<OrderKeyRepository.Line> page = new OrderKeyRepository(tx).linesAfter(checkedUpTo, KEYS_PER_CHECK);
            checkedUpTo = page.size() < KEYS_PER_CHECK
                    ? 0
                    : page.get(KEYS_PER_CHECK - 1).id();
            return promote(tx, page);
        });
        return Task.UNTIL_WOKEN;
    }

    private List<String> promote(Transaction tx, List<OrderKeyRepository.Line> lines) {
        lines.removeIf(line -> Objects.equals(line.first(), 0L));

        List<Hint> firsts = new OrderKeyRepository(tx)
                .lockIfFirst(lines.stream()
                        .map(OrderKeyRepository.Line::first)
                        .filter(Objects::nonNull)
                        .toList());
        Set<Long> promoted = firsts.stream().map(job -> job.from().id()).collect(Collectors.toSet());
        new JobStatusRepository(tx).promoteIfWaiting(promoted);
        tx.announceAfterCommit(firsts, announcer);
        // Requests that overlap could hold such a job for ever, as they can one that is READY.
        new UniqueKeyRepository(tx)
                .markPassedOverIfDue(lines.stream()
                        .map(OrderKeyRepository.Line::first)
                        .filter(first -> first != null && !promoted.contains(first))
                        .toList());
        Set<Long> forgotten = Set.copyOf(new OrderKeyRepository(tx)
                .forgetIfEmpty(lines.stream()
                        .filter(line -> line.first() == null)
                        .map(OrderKeyRepository.Line::id)
                        .toList()));

        return lines.stream()
                .filter(line ->
                        line.first() == null ? !forgotten.contains(line.id()) : !promoted.contains(line.first()))
                .map(line -> subject(line.queue(), line.key()))
                .toList();
    }
}
