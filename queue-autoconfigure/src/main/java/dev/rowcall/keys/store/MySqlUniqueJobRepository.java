package dev.rowcall.keys.store;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.store.EnqueueRepository;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.ValueRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;

/** In the application's REPEATABLE READ it locks single rows, and never a gap. */
final class MySqlUniqueJobRepository extends UniqueJobRepository {

    private static final String ADD_TURNS = """
            insert into {rowcall_order_key} (order_key, queue, last_turn) values {rows ?}
            on duplicate key update last_turn = last_turn + values(last_turn)
            """;

    private final UniqueKeyLocks keys;

    MySqlUniqueJobRepository(Transaction tx) {
        super(tx);
        this.keys = new UniqueKeyLocks(sql);
    }

    @Override
    public List<Hint> insert(String queue, EnqueueRepository.Origin origin, List<NewJob> given) {
        Map<String, UniqueKeyLocks.Holder> holders = new HashMap<>();
        List<NewJob> jobs = pastPassedOver(queue, given, holders);
        List<NewJob> free = jobs.stream()
                .filter(job -> !holders.containsKey(job.uniqueKey()))
                .toList();
        Iterator<Hint> inserted =
                EnqueueRepository.of(tx).insert(queue, origin, free).hints().iterator();
        Map<String, Long> taken = new HashMap<>();
        List<Hint> hints = new ArrayList<>();
        for (NewJob job : jobs) {
            UniqueKeyLocks.Holder holder = holders.get(job.uniqueKey());
            Hint place = holder == null ? inserted.next() : holder.place();
            hints.add(place);
            if (holder == null) {
                taken.put(Objects.requireNonNull(job.uniqueKey()), place.from().id());
            }
        }
        keys.give(queue, taken);
        return hints;
    }

    @Override
    public Map<String, Long> drawTurns(String queue, SortedMap<String, Integer> counts) {
        ValueRows.of(counts.entrySet(), key -> new Object[] {key.getKey(), queue, key.getValue()})
                .forEach(rows -> sql.update(ADD_TURNS, rows));
        return sql.counts(
                "select order_key, last_turn from {rowcall_order_key} where order_key {in ?} and queue = ?",
                Sql.texts(counts.keySet()),
                queue);
    }

    @Override
    public void takeUniqueKeyAgain(long job) {
        keys.takeAgain(job);
    }

    @Override
    public long forgetFreeKeys(long after) {
        return keys.forgetFree(after);
    }

    @Override
    public void forgetIfFree(String queue, String key) {
        keys.forgetIfFree(
                sql.numbers("select id from {rowcall_unique_key} where unique_key = ? and queue = ?", key, queue));
    }

    @Override
    public void followMove(String from, String to) {
        keys.followMove(from, to);
    }

    /** Collects the holders of the jobs' keys, and gives a job another key where claims have had to pass its holder over. */
    private List<NewJob> pastPassedOver(String queue, List<NewJob> given, Map<String, UniqueKeyLocks.Holder> holders) {
        List<NewJob> jobs = given;
        Set<String> asked = new HashSet<>();
        while (true) {
            List<String> unasked = jobs.stream()
                    .map(NewJob::uniqueKey)
                    .filter(key -> key != null && asked.add(key))
                    .sorted()
                    .toList();
            if (unasked.isEmpty()) {
                return jobs;
            }
            Set<String> toChange = jobs.stream()
                    .filter(job -> job.options().debounce().isPresent()
                            || job.options().isReplacing())
                    .map(NewJob::uniqueKey)
                    .collect(Collectors.toSet());
            holders.putAll(keys.holdersOrLock(queue, unasked, toChange));
            jobs = jobs.stream()
                    .map(job -> {
                        UniqueKeyLocks.Holder holder = holders.get(job.uniqueKey());
                        return holder != null && holder.passedOver()
                                ? after(job, holder.place().from().id())
                                : job;
                    })
                    .toList();
        }
    }
}
