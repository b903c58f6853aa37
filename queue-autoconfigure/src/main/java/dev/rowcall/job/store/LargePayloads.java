package dev.rowcall.job.store;

import dev.rowcall.engine.NotAttemptedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The payloads that are too large to come with their claim. Workers fetch them as they get to them, many in a query. Neighbours go to
 * different queries, so that those run side by side, and a node holds only the stretch that its workers are at.
 */
public final class LargePayloads {

    private static final int BYTES_PER_STRETCH = 2 * 1024 * 1024;
    private static final int QUERIES_PER_STRETCH = 4;

    private final Function<Collection<Long>, Map<Long, String>> query;
    private final List<Part> stretch = new ArrayList<>();
    private int rows;
    private int bytes;

    public LargePayloads(Function<Collection<Long>, Map<Long, String>> query) {
        this.query = query;
    }

    /** Takes the jobs in the order in which they will run. The result throws {@link NotAttemptedException} if it cannot fetch. */
    public Supplier<String> add(long id, int size) {
        if (bytes + size > BYTES_PER_STRETCH) {
            stretch.clear();
            rows = 0;
            bytes = 0;
        }
        if (stretch.size() < QUERIES_PER_STRETCH) {
            stretch.add(new Part());
        }
        bytes += size;
        Part part = stretch.get(rows++ % QUERIES_PER_STRETCH);
        part.unfetched.add(id);
        return () -> part.take(id);
    }

    private final class Part {
        private final Lock lock = new ReentrantLock();
        private final Set<Long> unfetched = new HashSet<>();
        private final Map<Long, String> fetched = new HashMap<>();

        String take(long id) {
            lock.lock();
            try {
                if (!fetched.containsKey(id)) {
                    unfetched.add(id);
                    fetched.putAll(query.apply(List.copyOf(unfetched)));
                    unfetched.clear();
                }
                return Objects.requireNonNull(fetched.remove(id), "The job is gone");
            } catch (RuntimeException error) {
                throw new NotAttemptedException(error);
            } finally {
                lock.unlock();
            }
        }
    }
}
