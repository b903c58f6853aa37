package dev.rowcall.chaos;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;

/** Judges a chaos run from the journals, the producer's own table and plain SQL. It uses nothing of Rowcall. */
final class Checker {

    private final Map<Integer, List<Run>> runs = new HashMap<>();
    private final List<Fault> faults;
    private final Map<String, List<Integer>> violations = new TreeMap<>();
    private long repeats;

    Checker(Path journals, List<Fault> faults) throws IOException {
        this.faults = faults;
        for (int node = 0; node < Cluster.NODES; node++) {
            int current = node;
            try (Stream<String> lines = Files.lines(journals.resolve(Integer.toString(node)))) {
                lines.forEach(line -> read(current, line.split(" ")));
            }
        }
    }

    /** Returns each kind of violation with its count and some of its jobs. */
    List<String> check(JdbcTemplate jdbc, BitSet confirmed, BitSet rolledBack) {
        BitSet committed = produced(jdbc, "%");
        BitSet transactional = produced(jdbc, "ledger");
        BitSet owed = (BitSet) committed.clone();
        owed.andNot(produced(jdbc, "debounced"));
        owed.andNot(jobsWhere(jdbc, "status = 'CANCELLED' and queue = 'expiring'"));
        BitSet done = jobsWhere(jdbc, "status = 'DONE'");
        BitSet writtenOnce = numbers(jdbc, "select number from ledger group by number having count(*) = 1");
        BitSet written = numbers(jdbc, "select distinct number from ledger");

        report("a confirmed commit was lost", confirmed.stream().filter(job -> !committed.get(job)));
        report("a committed job is not DONE", owed.stream().filter(job -> !done.get(job)));
        report("a committed job never ran to its end", owed.stream().filter(job -> !ranToItsEnd(job)));
        report(
                "a job ran that was not committed",
                runs.keySet().stream().mapToInt(job -> job).filter(job -> !committed.get(job) || rolledBack.get(job)));
        report(
                "a transactional write does not exist exactly once",
                transactional.stream().filter(job -> !writtenOnce.get(job)));
        report("a write exists for no committed job", written.stream().filter(job -> !transactional.get(job)));
        report(
                "a job ran again with no fault to explain it",
                committed.stream().filter(job -> !repeatsAreExplained(job)));
        FlowChecker flow = new FlowChecker(jdbc, runs, faults);
        report("a job started before its predecessor had ended", flow.startedBeforeTheirPredecessorEnded());
        report(
                "jobs of one debounce key overlapped, or ran out of order",
                flow.overlappedOrOvertookWithinTheirDebounceKey());
        report("a job ran beyond the global concurrency", flow.ranBeyondTheGlobalConcurrency());
        report("a job started beyond the rate limit", flow.startedBeyondTheRate());
        report("a job ran beyond its partition's concurrency", flow.ranBeyondItsPartitionsConcurrency());
        report("a job started beyond its partition's rate limit", flow.startedBeyondItsPartitionsRate());
        report("a group's follow-up was early, wrong, missing or doubled", flow.groupsWithAWrongFollowUp());
        TimingChecker timing = new TimingChecker(jdbc, runs, faults);
        report("a partition's only job waited behind another's backlog", timing.waitedBehindTheCrowd());
        report(
                "a debounced request ran early or in place of a later one, or the last was lost",
                timing.wronglyDebounced());
        report("a job started after its expiry", timing.startedAfterTheirExpiry());
        report("a job expired early, or though it had started", timing.wronglyExpired());
        return violations.entrySet().stream()
                .map(kind -> "%s: %d jobs, such as %d with %s"
                        .formatted(
                                kind.getKey(),
                                kind.getValue().size(),
                                kind.getValue().get(0),
                                runs.get(kind.getValue().get(0))))
                .toList();
    }

    /** The committed jobs of the queues whose names match. */
    static BitSet produced(JdbcTemplate jdbc, String queues) {
        BitSet jobs = new BitSet();
        jdbc.query(
                "select first, first + count from produced where queue like ?",
                (RowCallbackHandler) row -> jobs.set(row.getInt(1), row.getInt(2)),
                queues);
        return jobs;
    }

    /** The numbers of the stored jobs that meet a condition. */
    static BitSet jobsWhere(JdbcTemplate jdbc, String condition) {
        return numbers(
                jdbc,
                "select regexp_replace(replace(payload, '{\"number\":', ''), ',.*', '') from rowcall_job where queue <> 'follow-up' and "
                        + condition);
    }

    /** The runs that had to be repeated because of a fault. */
    long repeats() {
        return repeats;
    }

    private boolean ranToItsEnd(int job) {
        return runs.getOrDefault(job, List.of()).stream().anyMatch(Run::succeeded);
    }

    private boolean repeatsAreExplained(int job) {
        List<Run> ordered = runs.getOrDefault(job, List.of()).stream()
                .sorted(Comparator.comparingLong(Run::start))
                .toList();
        // A node that wakes from a freeze may start the handler that it was about to, after another node has. So
        // the one run that needs no excuse is not always the last.
        long unexplained = 0;
        for (Run run : ordered) {
            unexplained += run.failedOnPurpose() || run.wasStruck(faults) ? 0 : 1;
        }
        repeats += Math.max(
                0, ordered.stream().filter(run -> !run.failedOnPurpose()).count() - 1);
        return unexplained <= 1;
    }

    private void read(int node, String[] fields) {
        List<Run> ofJob = runs.computeIfAbsent(Integer.valueOf(fields[0]), job -> new ArrayList<>(1));
        Run begun = new Run(node, Long.parseLong(fields[1]), Long.MAX_VALUE, false);
        if (fields.length == 2) {
            ofJob.add(begun);
        } else {
            ofJob.set(
                    ofJob.indexOf(begun),
                    new Run(node, begun.start(), Long.parseLong(fields[2]), Boolean.parseBoolean(fields[3])));
        }
    }

    private void report(String violation, IntStream jobs) {
        jobs.forEach(job ->
                violations.computeIfAbsent(violation, kind -> new ArrayList<>()).add(job));
    }

    private static BitSet numbers(JdbcTemplate jdbc, String query) {
        BitSet numbers = new BitSet();
        jdbc.query(query, (RowCallbackHandler) row -> numbers.set(row.getInt(1)));
        return numbers;
    }
}
