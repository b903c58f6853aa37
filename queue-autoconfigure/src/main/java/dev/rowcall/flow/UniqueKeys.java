package dev.rowcall.flow;

import dev.rowcall.store.NewJob;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Unique jobs. The table computes {@code held_unique_key} from a job's status, and a unique index on it decides every
 * race, so no step of the engine has to free a key.
 */
final class UniqueKeys {

    private UniqueKeys() {}

    /**
     * Inserts in the order of the keys, since an insert waits for another transaction's and two orders would deadlock.
     * Returns the ids in the order of the jobs.
     */
    static List<Long> inKeyOrder(List<NewJob> jobs, Function<List<NewJob>, List<Long>> insert) {
        List<Integer> places = IntStream.range(0, jobs.size())
                .boxed()
                .sorted(Comparator.comparing(
                        place -> Objects.toString(jobs.get(place).uniqueKey(), "")))
                .toList();
        List<Long> inserted = insert.apply(places.stream().map(jobs::get).toList());
        Long[] ids = new Long[jobs.size()];
        for (int i = 0; i < ids.length; i++) {
            ids[places.get(i)] = inserted.get(i);
        }
        return List.of(ids);
    }
}
