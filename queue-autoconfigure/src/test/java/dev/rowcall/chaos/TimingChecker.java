package dev.rowcall.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;

/** The checker's part for fair turns, debounce and expiry. Each method returns the jobs that broke its rule. */
record TimingChecker(JdbcTemplate jdbc, Map<Integer, List<Run>> runs, List<Fault> faults) {

    /** Each node gives turns by itself, and begins its round anew after a restart. */
    private static final int MOST_AHEAD = 20;

    /** From a worker's look at the expiry to the handler's first line, on a busy machine. */
    private static final int SLACK_MILLIS = 1_000;

    /** One transaction's jobs, which it enqueued between two times. */
    private record Batch(int first, int last, long began, long ended) {

        IntStream jobs() {
            return IntStream.rangeClosed(first, last);
        }
    }

    /** A transaction's last job has a partition of its own, and the others share one. */
    IntStream waitedBehindTheCrowd() {
        return batches("fair").stream()
                .filter(batch -> batch.jobs()
                                .filter(job -> firstStart(job) < firstStart(batch.last()))
                                .count()
                        > MOST_AHEAD)
                .mapToInt(Batch::last);
    }

    /** Only a transaction's last request of each key may run, after the quiet time. The very last of each key must. */
    IntStream wronglyDebounced() {
        List<Batch> batches = batches("debounced");
        Map<Integer, Integer> lastOfKey = new HashMap<>();
        batches.stream().flatMapToInt(Batch::jobs).forEach(job -> lastOfKey.put(job % ChaosNode.DEBOUNCE_KEYS, job));
        return IntStream.concat(
                batches.stream()
                        .flatMapToInt(batch -> batch.jobs()
                                .filter(runs::containsKey)
                                .filter(job -> job + ChaosNode.DEBOUNCE_KEYS <= batch.last()
                                        || firstStart(job) < batch.began() + ChaosNode.QUIET_TIME.toMillis())),
                lastOfKey.values().stream()
                        .mapToInt(job -> job)
                        .filter(job ->
                                runs.getOrDefault(job, List.of()).stream().noneMatch(Run::succeeded)));
    }

    /** A job that was recovered no longer expires, and a fault may come between the look and the start. */
    IntStream startedAfterTheirExpiry() {
        BitSet recovered = Checker.jobsWhere(jdbc, "queue = 'expiring' and recoveries > 0");
        return batches("expiring").stream()
                .flatMapToInt(batch -> batch.jobs()
                        .filter(job -> runs.containsKey(job) && !recovered.get(job))
                        .filter(job -> runs.get(job).stream().noneMatch(run -> run.wasStruck(faults)))
                        .filter(job -> firstStart(job) > batch.ended() + ChaosNode.EXPIRY.toMillis() + SLACK_MILLIS));
    }

    IntStream wronglyExpired() {
        String expired = "queue = 'expiring' and status = 'CANCELLED'";
        BitSet early = Checker.jobsWhere(
                jdbc,
                expired + " and status_date < run_at + interval '%d' second".formatted(ChaosNode.EXPIRY.toSeconds()));
        return Checker.jobsWhere(jdbc, expired).stream().filter(job -> early.get(job) || runs.containsKey(job));
    }

    private long firstStart(int job) {
        return runs.getOrDefault(job, List.of()).stream()
                .mapToLong(Run::start)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    private List<Batch> batches(String queue) {
        List<Batch> batches = jdbc.query(
                "select first, first + count - 1, began, ended from produced where queue = ? order by first",
                (row, index) -> new Batch(row.getInt(1), row.getInt(2), row.getLong(3), row.getLong(4)),
                queue);
        assertThat(batches).as("the transactions of " + queue).isNotEmpty();
        return batches;
    }
}
