package dev.rowcall.keys;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.job.store.DebounceKeys;
import dev.rowcall.job.store.EndedJob;
import dev.rowcall.job.store.JobStatusRepository;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.job.store.Place;
import dev.rowcall.keys.store.OrderKeyRepository;
import dev.rowcall.keys.store.PassedOverRepository;
import dev.rowcall.keys.store.PostgresTurnStatusRepository;
import dev.rowcall.keys.store.UniqueJobRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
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
import java.util.concurrent.ConcurrentHashMap;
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
    private final Set<String> continuing = ConcurrentHashMap.newKeySet();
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
        Map<String, Long> turns = new HashMap<>(UniqueJobRepository.of(tx).drawTurns(queue, counts));
        counts.forEach((key, count) -> turns.merge(key, (long) -count, Long::sum));
        List<NewJob> lined = new ArrayList<>(jobs.size());
        for (NewJob job : jobs) {
            String key = job.orderKey();
            long turn = key == null ? 0 : turns.merge(key, 1L, Long::sum);
            lined.add(key == null ? job : job.at(placeAt(turn)));
        }
        return lined;
    }

    /**
     * Gives the turn to each key's first job if it waits, and forgets keys with no job. Returns the keys that another transaction
     * holds, which the caller must come back to: that transaction may be adding a job as WAITING.
     */
    List<String> promote(Transaction tx, Set<String> subjects) {
        List<OrderKeyRepository.Line> lines = new ArrayList<>();
        List<Hint> promoted = new ArrayList<>();
        subjects.stream()
                .map(subject -> subject.split("/", 2))
                .collect(Collectors.groupingBy(
                        parts -> parts[0], Collectors.mapping(parts -> parts[1], Collectors.toList())))
                .forEach((queue, keys) -> lines.addAll(
                        tx.chainsWrites() && tx.passesOverLockedRows()
                                ? new PostgresTurnStatusRepository(tx).passTurnsOn(queue, keys, promoted::add)
                                : new OrderKeyRepository(tx).lines(queue, keys)));
        tx.announceAfterCommit(promoted, announcer);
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
        new JobStatusRepository(tx).promote(promoted, Place.WaitReason.ORDER_KEY);
        tx.announceAfterCommit(firsts, announcer);
        // Requests that overlap could hold such a job for ever, as they can one that is READY.
        new PassedOverRepository(tx)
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

    /** For an ended job that is to run again. One that holds its key keeps its place, and any other goes last. */
    static Place rejoin(Transaction tx, EndedJob job, Place place) {
        String key = job.linked().orderKey();
        return key == null || job.holdsOrderKey()
                ? place
                : placeAt(Objects.requireNonNull(UniqueJobRepository.of(tx)
                        .drawTurns(job.linked().queue(), new TreeMap<>(Map.of(key, 1)))
                        .get(key)));
    }

    /** A job of this queue that this node fails does not hold its order key. */
    void continueAfterFailures(String queue) {
        continuing.add(queue);
    }

    /** Takes those of the jobs out of line that have ended without being done, unless they are to hold their keys. */
    void leaveLines(Transaction tx, List<LinkedJob> jobs) {
        // The next debounced job has all that a failed one had to say.
        jobs.stream()
                .filter(job -> job.orderKey() != null && !job.isDone())
                .collect(Collectors.groupingBy(
                        job -> DebounceKeys.isOne(job.orderKey()) || continuing.contains(job.queue()),
                        Collectors.mapping(LinkedJob::id, Collectors.toList())))
                .forEach((alsoIfFailed, ids) -> new OrderKeyRepository(tx).leaveLine(ids, alsoIfFailed));
    }

    private static Place placeAt(long turn) {
        return new Place(turn == 1 ? null : Place.WaitReason.ORDER_KEY, turn);
    }
}
