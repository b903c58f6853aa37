package dev.rowcall.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.job.store.LargePayloads;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class LargePayloadsTest {

    private final List<Collection<Long>> queries = new ArrayList<>();
    private boolean down;
    private final LargePayloads payloads = new LargePayloads(ids -> {
        Assert.state(!down, "the database is down");
        queries.add(ids);
        return ids.stream().collect(Collectors.toMap(id -> id, id -> "payload " + id));
    });

    @Test
    void theyAreFetchedAStretchAtATimeAndNeighboursByDifferentQueries() {
        List<Supplier<String>> jobs = add(1_000, 8 * 1024);

        IntStream.range(0, 256).forEach(id -> assertThat(jobs.get(id).get()).isEqualTo("payload " + id));

        assertThat(queries)
                .hasSize(4)
                .allSatisfy(ids -> assertThat(ids).hasSize(64).allMatch(id -> id < 256));
    }

    @Test
    void theLargestAreFetchedAlone() {
        add(5, 1024 * 1024).forEach(Supplier::get);

        assertThat(queries).hasSize(5).allMatch(ids -> ids.size() == 1);
    }

    @Test
    void oneThatWasHandedOutIsNotKept() {
        Supplier<String> first = add(100, 8 * 1024).get(0);

        assertThat(first.get()).isEqualTo(first.get());

        assertThat(queries.get(1)).containsExactly(0L);
    }

    @Test
    void aFailedQuerySpendsNoAttemptAndTheNextJobTriesAgain() {
        List<Supplier<String>> jobs = add(8, 8 * 1024);
        down = true;
        assertThatThrownBy(jobs.get(0)::get).isInstanceOf(NotAttemptedException.class);

        down = false;

        assertThat(jobs.get(4).get()).isEqualTo("payload 4");
    }

    private List<Supplier<String>> add(int count, int bytes) {
        return IntStream.range(0, count).mapToObj(id -> payloads.add(id, bytes)).toList();
    }
}
