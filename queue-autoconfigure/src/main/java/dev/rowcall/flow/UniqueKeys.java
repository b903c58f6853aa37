package dev.rowcall.flow;

import dev.rowcall.store.NewJob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Unique jobs. The table computes {@code held_unique_key} from a job's status, and a unique index on it decides every
 * race, so no step of the engine has to free a key.
 */
final class UniqueKeys {

    private UniqueKeys() {}

    /**
     * Inserts in the order of the keys, since an insert waits for another transaction's and two orders would deadlock. It asks for each
     * key once, since the holder may be passed over between two requests. Returns the ids in the order of the jobs.
     */
    static List<Long> inKeyOrder(List<NewJob> jobs, Function<List<NewJob>, List<Long>> insert) {
        List<NewJob> requests = new ArrayList<>();
        SortedMap<String, NewJob> byKey = new TreeMap<>();
        for (NewJob job : jobs) {
            String key = job.uniqueKey();
            if (key == null) {
                requests.add(job);
            } else {
                byKey.merge(key, job, NewJob::joinedBy);
            }
        }
        int withoutKey = requests.size();
        requests.addAll(byKey.values());
        List<Long> ids = insert.apply(requests);
        Map<String, Long> holders = new HashMap<>();
        byKey.keySet().forEach(key -> holders.put(key, ids.get(withoutKey + holders.size())));
        Iterator<Long> others = ids.iterator();
        return jobs.stream()
                .map(job -> job.uniqueKey() == null ? others.next() : holders.get(job.uniqueKey()))
                .toList();
    }
}
