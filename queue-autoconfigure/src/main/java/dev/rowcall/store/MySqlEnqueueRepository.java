package dev.rowcall.store;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Position;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.ValueRows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;

/** Inserts many jobs in a statement. In the application's REPEATABLE READ it locks single rows, and never a gap. */
final class MySqlEnqueueRepository extends EnqueueRepository {

    private static final String INSERT = """
            insert into {rowcall_job} (queue, enqueued_by, trace, enqueued_at, status_date, payload, headers, priority, run_at, status,
                                       unique_key, unique_scope, order_key, order_turn, group_id, partition_key, partition_priority, expiry_ms)
            values {rows ?}
            """;

    private static final String ADD_TURNS = """
            insert into {rowcall_order_key} (order_key, queue, last_turn) values {rows ?}
            on duplicate key update last_turn = last_turn + values(last_turn)
            """;

    private final UniqueKeyLocks keys;

    MySqlEnqueueRepository(Transaction tx) {
        super(tx);
        this.keys = new UniqueKeyLocks(sql);
    }

    @Override
    public Inserted insert(String queue, Origin origin, List<NewJob> given) {
        Instant now = sql.now();
        Map<String, UniqueKeyLocks.Holder> holders = new HashMap<>();
        List<NewJob> jobs = pastPassedOver(queue, given, holders);
        Map<String, Hint> places = new HashMap<>();
        holders.forEach((key, holder) -> places.put(key, Hint.at(queue, holder.priority(), holder.position(), now)));
        Set<String> taken = new HashSet<>(holders.keySet());
        Iterator<Hint> inserted = insertAll(
                        queue,
                        origin,
                        jobs.stream()
                                .filter(job -> job.uniqueKey() == null || taken.add(job.uniqueKey()))
                                .toList(),
                        now)
                .iterator();
        List<Hint> hints = new ArrayList<>();
        for (NewJob job : jobs) {
            hints.add(
                    job.uniqueKey() == null
                            ? inserted.next()
                            : places.computeIfAbsent(job.uniqueKey(), key -> inserted.next()));
        }
        places.keySet().removeAll(holders.keySet());
        keys.give(
                queue,
                places.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                place -> place.getValue().from().id())));
        return new Inserted(hints);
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
            Set<String> debounced = jobs.stream()
                    .filter(job -> job.options().debounce().isPresent())
                    .map(NewJob::uniqueKey)
                    .collect(Collectors.toSet());
            holders.putAll(keys.holdersOrLock(queue, unasked, debounced));
            jobs = jobs.stream()
                    .map(job -> {
                        UniqueKeyLocks.Holder holder = holders.get(job.uniqueKey());
                        return holder != null && holder.passedOver()
                                ? job.after(holder.position().id())
                                : job;
                    })
                    .toList();
        }
    }

    /** The ids of one statement are an even step apart, since the server knows beforehand how many it needs. */
    private List<Hint> insertAll(String queue, Origin origin, List<NewJob> jobs, Instant now) {

        List<ValueRows> statements = ValueRows.of(jobs, job -> new Object[] {
            queue,
            origin.node(),
            origin.trace(),
            now,
            now,
            job.payload(),
            job.headers(),
            job.lane(),
            job.runAt(now),
            job.status().name(),
            job.uniqueKey(),
            job.uniqueScope(),
            job.orderKey(),
            job.turn(),
            job.group(),
            job.partition(),
            job.partitionPriority(),
            job.expiryMillis()
        });
        List<Hint> hints = new ArrayList<>();
        for (ValueRows some : statements) {
            sql.update(INSERT, some);
            sql.forEach("select last_insert_id(), @@auto_increment_increment", ids -> {
                for (int place = 0; place < some.rows().size(); place++) {
                    NewJob job = jobs.get(hints.size());
                    hints.add(Hint.at(
                            queue,
                            job.lane(),
                            new Position(job.runAt(now), ids.number(1) + place * ids.number(2)),
                            now));
                }
            });
        }
        return hints;
    }
}
