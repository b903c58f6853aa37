package dev.rowcall.store;

import dev.rowcall.store.StoppingRepository.Stopping;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/** Finds which jobs of one claim must wait for a cancelled job that had their unique key. One query serves them all. */
final class FormerHolders {

    private static final Duration SHORTEST_WAIT = Duration.ofMillis(200);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final Set<String> keys = new HashSet<>();
    private final SingletonSupplier<List<Stopping>> stopping;

    FormerHolders(Function<Collection<String>, List<Stopping>> query) {
        stopping = SingletonSupplier.of(() -> query.apply(keys));
    }

    /** The result says how long the job is to wait, which grows with the time that the other has taken so far. */
    Supplier<Optional<Duration>> add(long id, String key) {
        keys.add(key);
        return () -> {
            List<Stopping> withKey = stopping.obtain().stream()
                    .filter(job -> job.key().equals(key))
                    .toList();
            return withKey.stream().anyMatch(job -> job.id() == id)
                    ? Optional.empty()
                    : withKey.stream()
                            .map(job -> Collections.min(
                                    List.of(job.time().dividedBy(10).plus(SHORTEST_WAIT), LONGEST_WAIT)))
                            .min(Comparator.naturalOrder());
        };
    }
}
