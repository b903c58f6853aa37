package dev.rowcall.keys.store;

import dev.rowcall.UniqueScope;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.store.EnqueueRepository;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.job.store.PostgresEnqueueRepository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;

/** Takes any number of jobs in one statement. A function deals with each key that may be held. */
final class PostgresUniqueJobRepository extends UniqueJobRepository {

    private static final String UNLESS_HELD = PostgresEnqueueRepository.VARIED.formatted("on conflict do nothing");

    private static final String OR_HOLDERS = """
            select given.queue, job.priority, job.run_at, job.id, {now}, job.partition_key
            from %s cross join lateral {rowcall_store_job}(json_populate_record(null::{rowcall_job}, row_to_json(given))) job order by given.place
            """.formatted(PostgresEnqueueRepository.GIVEN);

    private static final String TURNS = """
            insert into {rowcall_order_key} as k (order_key, queue, last_turn)
            select key, ?, count from unnest(?::text[], ?::int[]) given (key, count)
            on conflict (order_key, queue) do update set last_turn = k.last_turn + excluded.last_turn
            returning order_key, last_turn
            """;

    PostgresUniqueJobRepository(Transaction tx) {
        super(tx);
    }

    /** At READ COMMITTED, keys that lock no holder can first be tried all at once, which is much faster for many. */
    @Override
    public List<Hint> insert(String queue, EnqueueRepository.Origin origin, List<NewJob> jobs) {
        Map<String, Hint> inserted = new HashMap<>();
        if (sql.isOwn() && jobs.stream().allMatch(job -> job.options().uniqueScope() == UniqueScope.UNFINISHED)) {
            sql.forEach(
                    UNLESS_HELD,
                    row -> inserted.put(row.text(7), JobRepository.hint(row)),
                    PostgresEnqueueRepository.arguments(queue, origin, jobs));
        }
        List<NewJob> rest = jobs.stream()
                .filter(job -> !inserted.containsKey(job.uniqueKey()))
                .toList();
        Iterator<Hint> others = rest.isEmpty()
                ? Collections.emptyIterator()
                : sql.query(OR_HOLDERS, JobRepository::hint, PostgresEnqueueRepository.arguments(queue, origin, rest))
                        .iterator();
        return jobs.stream()
                .map(job -> Objects.requireNonNullElseGet(inserted.get(job.uniqueKey()), others::next))
                .toList();
    }

    @Override
    public Map<String, Long> drawTurns(String queue, SortedMap<String, Integer> counts) {
        return sql.counts(
                TURNS, queue, Sql.texts(counts.keySet()), counts.values().toArray(Integer[]::new));
    }
}
