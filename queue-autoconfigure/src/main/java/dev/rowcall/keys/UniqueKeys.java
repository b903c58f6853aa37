package dev.rowcall.keys;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.EnqueueRepository;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.keys.store.KeyedJobRepository;
import dev.rowcall.keys.store.StoppingRepository;
import dev.rowcall.keys.store.UniqueJobRepository;
import dev.rowcall.store.Transaction;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.dao.ConcurrencyFailureException;

/** Unique jobs. Whether a job holds its key follows from its row, so no step of the engine has to free a key. */
final class UniqueKeys {

    /** Each further try needs another request to have come in between. */
    private static final int MOST_TRIES = 100;

    private UniqueKeys() {}

    /**
     * Inserts in the order of the keys, since an insert waits for another transaction's and two orders would deadlock. It asks for each
     * key once, since the holder may be passed over between two requests. Returns the ids in the order of the jobs.
     */
    static List<Long> insert(Transaction tx, Jobs database, String queue, List<NewJob> jobs) {
        Enqueuer enqueuer = database.enqueuer();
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
            Iterator<Hint> stored = rows.insert(queue, origin, some).iterator();
            EnqueueRepository.Inserted inserted = new EnqueueRepository.Inserted(some.stream()
                    .map(job -> job.options().isReplacing()
                            ? replace(tx, database, origin, job, stored.next())
                            : stored.next())
                    .toList());
            rows.debounce(origin, some, inserted.ids());
            return inserted;
        });
        Map<String, Long> holders = new HashMap<>();
        byKey.keySet().forEach(key -> holders.put(key, ids.get(holders.size())));
        return jobs.stream()
                .map(job -> job.uniqueKey() == null ? others.next() : holders.get(job.uniqueKey()))
                .toList();
    }

    /** Returns the place of the job that has the request in the end. A holder that has started gives its key up, and a new job takes it. */
    private static Hint replace(
            Transaction tx, Jobs database, EnqueueRepository.Origin origin, NewJob request, Hint found) {
        KeyedJobRepository rows = new KeyedJobRepository(tx);
        long holder = found.from().id();
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            if (rows.replaceIfUnstarted(holder, request, origin)) {
                List<Long> replaced = List.of(holder);
                database.features().all().forEach(feature -> feature.afterNewRunTime(tx, replaced));
                return new JobRepository(tx).hints(replaced).get(0);
            }
            if (rows.releaseKey(holder)) {
                if (rows.isClaimed(holder) || database.changes().cancel(tx, List.of(holder)) == 0) {
                    new StoppingRepository(tx).add(List.of(holder));
                }
            }
            holder = UniqueJobRepository.of(tx)
                    .insert(found.queue(), origin, List.of(request))
                    .get(0)
                    .from()
                    .id();
        }
        throw new ConcurrencyFailureException(
                "Other transactions keep taking the key '" + request.uniqueKey() + "'. Try again in a new transaction");
    }

    /** One request for an earlier and a later one with its key. Only a debounced or replacing one takes anything from the later. */
    private static NewJob join(NewJob first, NewJob later) {
        if (later.options().isReplacing()) {
            JobOptions joined =
                    first.options().replacing().withDelay(later.options().delay());
            return new NewJob(
                    later.payload(),
                    later.headers(),
                    later.options().runAt().map(joined::withRunAt).orElse(joined),
                    first.place(),
                    first.group());
        }
        return later.options()
                .debounce()
                .map(times -> first.options().withDebounce(times.key(), times.quietTime(), times.longestDelay()))
                .map(joined -> new NewJob(later.payload(), later.headers(), joined, first.place(), first.group()))
                .orElse(first);
    }
}
