package dev.rowcall.flow;

import dev.rowcall.JobStatus;
import dev.rowcall.engine.Engine;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.Tx;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Order per key. An enqueue locks the key's row and draws the next turn, so turns rise in commit order. Only the
 * unfinished job with the lowest turn is ever READY or PROCESSING. The others are WAITING, out of the claim's way.
 */
final class OrderKeys implements SuccessorTask.Waits<OrderKeys.Key> {

    /** Per key: the id of its first job if that is WAITING, 0 if it has its turn, and null if the key has no job. */
    private static final String FIRST_JOBS = """
            select k.id, k.queue, k.order_key,
                   (select case when j.status = 'WAITING' then j.id else 0 end from %1$s j
                    where j.held_order_key = k.order_key and j.queue = k.queue
                    order by j.held_order_key, j.queue, j.order_turn limit 1)
            from %2$s k where %3$s
            """;

    /** The job may have been cancelled and retried since it was found first, which put it last. */
    private static final String IS_FIRST = """
            j.order_turn = (select f.order_turn from %s f where f.held_order_key = j.order_key and f.queue = j.queue
                            order by f.held_order_key, f.queue, f.order_turn limit 1)
            """;

    record Key(String queue, String key) {}

    /** A key, and what {@link #FIRST_JOBS} says of it. */
    private record Line(long id, Key key, @Nullable Long first) {

        boolean isWaiting() {
            return first != null && first != 0;
        }
    }

    private final Engine engine;

    OrderKeys(Engine engine) {
        this.engine = engine;
    }

    /** Gives each job with an order key its turn. Only a key's very first turn can start at once. */
    static List<NewJob> lineUp(Tx tx, String queue, List<NewJob> jobs) {
        SortedMap<String, Integer> counts = new TreeMap<>();
        jobs.stream().map(NewJob::orderKey).filter(Objects::nonNull).forEach(key -> counts.merge(key, 1, Integer::sum));
        if (counts.isEmpty()) {
            return jobs;
        }
        Map<String, Long> turns = new HashMap<>(tx.dialect().inserts().turns(tx, queue, counts));
        counts.forEach((key, count) -> turns.merge(key, (long) -count, Long::sum));
        List<NewJob> lined = new ArrayList<>(jobs.size());
        for (NewJob job : jobs) {
            String key = job.orderKey();
            long turn = key == null ? 0 : turns.merge(key, 1L, Long::sum);
            lined.add(key == null ? job : job.atTurn(turn).in(statusAt(turn)));
        }
        return lined;
    }

    static long drawTurn(Tx tx, String queue, String key) {
        return Objects.requireNonNull(tx.dialect()
                .inserts()
                .turns(tx, queue, new TreeMap<>(Map.of(key, 1)))
                .get(key));
    }

    static JobStatus statusAt(long turn) {
        return turn == 1 ? JobStatus.READY : JobStatus.WAITING;
    }

    @Override
    public List<Key> release(Tx tx, List<Key> keys) {
        List<Line> lines = new ArrayList<>();
        keys.stream()
                .collect(Collectors.groupingBy(Key::queue, Collectors.mapping(Key::key, Collectors.toList())))
                .forEach((queue, names) -> lines.addAll(lines(
                        tx, tx.isOneOf("k.order_key") + " and k.queue = ?", names.toArray(String[]::new), queue)));
        return advance(tx, lines);
    }

    @Override
    public SuccessorTask.Page<Key> sweep(Tx tx, long afterId) {
        List<Line> page = lines(tx, "k.id > ? order by k.id limit " + SuccessorTask.PER_ROUND, afterId);
        return new SuccessorTask.Page<>(
                advance(tx, page),
                page.size() < SuccessorTask.PER_ROUND
                        ? 0
                        : page.get(page.size() - 1).id());
    }

    /**
     * Gives the turn to each first job that waits, and forgets keys with no job. Returns the keys that another
     * transaction holds, which the caller must come back to: that transaction may be adding a job as WAITING.
     */
    private List<Key> advance(Tx tx, List<Line> lines) {
        long[] waiting = lines.stream()
                .filter(Line::isWaiting)
                .mapToLong(line -> Objects.requireNonNull(line.first()))
                .toArray();
        Set<Long> promoted = WaitingJobs.promote(tx, engine, waiting, IS_FIRST.formatted(tx.table("rowcall_job")));
        Set<Long> forgotten = forget(
                tx,
                lines.stream()
                        .filter(line -> line.first() == null)
                        .map(Line::id)
                        .toList());
        return lines.stream()
                .filter(line -> line.first() == null
                        ? !forgotten.contains(line.id())
                        : line.isWaiting() && !promoted.contains(line.first()))
                .map(Line::key)
                .toList();
    }

    /** Locks first and looks again, since a job may have been committed in between. */
    private static Set<Long> forget(Tx tx, List<Long> ids) {
        if (ids.isEmpty()) {
            return Set.of();
        }
        String table = tx.table("rowcall_order_key");
        long[] locked = tx
                .lockSkippingLocked(
                        tx.jpa()
                                .createQuery("select k.id from RowcallOrderKey k where k.id in :ids", Long.class)
                                .setParameter("ids", ids),
                        ids.size())
                .stream()
                .mapToLong(Long::longValue)
                .toArray();
        if (!tx.dialect().skipsLockedRows()) {
            tx.update("update " + table + " set last_turn = last_turn where " + tx.isOneOf("id"), (Object) locked);
        }
        long[] empty = lines(tx, tx.isOneOf("k.id"), (Object) locked).stream()
                .filter(line -> line.first() == null)
                .mapToLong(Line::id)
                .toArray();
        tx.update("delete from " + table + " where " + tx.isOneOf("id"), (Object) empty);
        return LongStream.of(empty).boxed().collect(Collectors.toSet());
    }

    private static List<Line> lines(Tx tx, String condition, Object... arguments) {
        return tx.query(
                FIRST_JOBS.formatted(tx.table("rowcall_job"), tx.table("rowcall_order_key"), condition),
                row -> new Line(row.getLong(1), new Key(row.getString(2), row.getString(3)), Tx.nullableLong(row, 4)),
                arguments);
    }
}
