package dev.rowcall.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;

/** The checker's part for limits, order per key and groups. Each method returns the jobs that broke its rule. */
record FlowChecker(JdbcTemplate jdbc, Map<Integer, List<Run>> runs, List<Fault> faults) {
    /** The burst is a tenth of a second's worth, and a job starts up to 0.3 s after its claim. */
    private static final int SLACK_MILLIS = 400;

    /** The one producer commits its jobs in the order of their numbers. A predecessor that is FAILED has not ended. */
    IntStream startedBeforeTheirPredecessorEnded() {
        Map<Integer, Integer> latestOfKey = new HashMap<>();
        return jobsOf("ordered").filter(job -> {
            Integer predecessor = latestOfKey.put(job % ChaosNode.ORDER_KEYS, job);
            return predecessor != null && runsOf(job).anyMatch(run -> run.start() < firstSuccess(predecessor));
        });
    }

    IntStream overlappedOrOvertookWithinTheirDebounceKey() {
        return undisturbed("debounced").stream()
                .collect(Collectors.groupingBy(start -> start.getKey() % ChaosNode.DEBOUNCE_KEYS))
                .values()
                .stream()
                .flatMapToInt(starts -> IntStream.concat(
                        beyondConcurrency(starts, 1),
                        IntStream.range(1, starts.size())
                                .filter(i -> starts.get(i).getKey()
                                        < starts.get(i - 1).getKey())
                                .map(i -> starts.get(i).getKey())));
    }

    IntStream ranBeyondTheGlobalConcurrency() {
        return beyondConcurrency(undisturbed("limited"), ChaosNode.GLOBAL_CONCURRENCY);
    }

    IntStream startedBeyondTheRate() {
        return beyondRate(undisturbed("rated"), ChaosNode.RATE);
    }

    IntStream ranBeyondItsPartitionsConcurrency() {
        return byPartition("tenants").flatMapToInt(runs -> beyondConcurrency(runs, ChaosNode.PARTITION_CONCURRENCY));
    }

    IntStream startedBeyondItsPartitionsRate() {
        return byPartition("rated-tenants").flatMapToInt(runs -> beyondRate(runs, ChaosNode.PARTITION_RATE));
    }

    /** Names a group by its first job. Its follow-up must have committed once, after all, and been told of all. */
    IntStream groupsWithAWrongFollowUp() {
        String groups = """
                select p.first, p.count, count(f.first), min(f.done), min(f.started)
                from produced p left join follow_ups f using (first) where p.queue = 'grouped' group by 1, 2
                union all
                select first, 0, 0, 0, 0 from follow_ups where first not in (select first from produced where queue = 'grouped')""";
        return jdbc
                .query(groups, (row, index) -> {
                    int first = row.getInt(1);
                    long lastEnd = IntStream.range(first, first + row.getInt(2))
                            .mapToLong(this::firstSuccess)
                            .max()
                            .orElse(Long.MAX_VALUE);
                    return row.getInt(3) == 1 && row.getInt(4) == row.getInt(2) && row.getLong(5) >= lastEnd
                            ? -1
                            : first;
                })
                .stream()
                .mapToInt(first -> first)
                .filter(first -> first >= 0);
    }

    private static IntStream beyondConcurrency(List<Map.Entry<Integer, Run>> starts, int limit) {
        PriorityQueue<Long> ends = new PriorityQueue<>();
        return starts.stream()
                .filter(started -> {
                    ends.removeIf(end -> end <= started.getValue().start());
                    ends.add(started.getValue().end());
                    return ends.size() > limit;
                })
                .mapToInt(Map.Entry::getKey);
    }

    private static IntStream beyondRate(List<Map.Entry<Integer, Run>> starts, int perSecond) {
        return IntStream.range(perSecond, starts.size())
                .filter(i -> starts.get(i).getValue().start()
                                - starts.get(i - perSecond).getValue().start()
                        < 1_000 - SLACK_MILLIS)
                .map(i -> starts.get(i).getKey());
    }

    private Stream<List<Map.Entry<Integer, Run>>> byPartition(String queue) {
        return undisturbed(queue).stream()
                .collect(Collectors.groupingBy(start -> start.getKey() % ChaosNode.PARTITIONS))
                .values()
                .stream();
    }

    /** A run that a fault struck may have gone on without a live lease. */
    private List<Map.Entry<Integer, Run>> undisturbed(String queue) {
        return jobsOf(queue)
                .boxed()
                .flatMap(
                        job -> runsOf(job).filter(run -> !run.wasStruck(faults)).map(run -> Map.entry(job, run)))
                .sorted(Comparator.comparingLong(entry -> entry.getValue().start()))
                .toList();
    }

    private long firstSuccess(int job) {
        return runsOf(job).filter(Run::succeeded).mapToLong(Run::end).min().orElse(Long.MAX_VALUE);
    }

    private Stream<Run> runsOf(int job) {
        return runs.getOrDefault(job, List.of()).stream();
    }

    private IntStream jobsOf(String queue) {
        BitSet jobs = Checker.produced(jdbc, queue);
        assertThat(jobs.cardinality()).as("the jobs of " + queue).isPositive();
        return jobs.stream();
    }
}
