package dev.rowcall.keys;

import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.store.EnqueueRepository;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.keys.store.UniqueJobRepository;
import dev.rowcall.store.Transaction;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Unique jobs. Whether a job holds its key follows from its row, so no step of the engine has to free a key. */
final class UniqueKeys {

    private UniqueKeys() {}

    /**
     * Inserts in the order of the keys, since an insert waits for another transaction's and two orders would deadlock. It asks for each
     * key once, since the holder may be passed over between two requests. Returns the ids in the order of the jobs.
     */
    static List<Long> insert(Transaction tx, Enqueuer enqueuer, String queue, List<NewJob> jobs) {
        Iterator<Long> others = enqueuer.insert(
                        tx,
                        queue,
                        jobs.stream().filter(job -> job.uniqueKey() == null).toList())
                .iterator();
        SortedMap<String, NewJob> byKey = new TreeMap<>();
        jobs.forEach(
                job -> Optional.ofNullable(job.uniqueKey()).ifPresent(key -> byKey.merge(key, job, UniqueKeys::join)));
        List<Long> ids = enqueuer.insert(tx, List.copyOf(byKey.values()), (origin, some) -> {
            UniqueJobRepository rows = UniqueJobRepository.of(tx);
            EnqueueRepository.Inserted inserted = new EnqueueRepository.Inserted(rows.insert(queue, origin, some));
            rows.debounce(origin, some, inserted.ids());
            return inserted;
        });
        Map<String, Long> holders = new HashMap<>();
        byKey.keySet().forEach(key -> holders.put(key, ids.get(holders.size())));
        return jobs.stream()
                .map(job -> job.uniqueKey() == null ? others.next() : holders.get(job.uniqueKey()))
                .toList();
    }

    /** One request for an earlier and a later one with its key. Only a debounced one takes anything from the later. */
    private static NewJob join(NewJob first, NewJob later) {
        return later.options()
                .debounce()
                .map(times -> first.options().withDebounce(times.key(), times.quietTime(), times.longestDelay()))
                .map(joined -> new NewJob(later.payload(), later.headers(), joined, first.place(), first.group()))
                .orElse(first);
    }
}
