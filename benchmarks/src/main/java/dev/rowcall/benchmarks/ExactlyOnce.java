package dev.rowcall.benchmarks;

import java.util.List;

/** The check of every trial: adds up the nodes' tallies, and fails unless each job ran once. */
final class ExactlyOnce {

    private ExactlyOnce() {}

    /** Each tally has the runs of the job with that number. The jobs are numbered from 0. */
    static void check(List<byte[]> tallies, int jobs) {
        int end = Math.max(
                jobs, tallies.stream().mapToInt(tally -> tally.length).max().orElse(0));
        for (int number = 0; number < end; number++) {
            int runs = 0;
            for (byte[] tally : tallies) {
                runs += number < tally.length ? tally[number] : 0;
            }
            if (runs != (number < jobs ? 1 : 0)) {
                throw new IllegalStateException("Job %d of %d ran %d times".formatted(number, jobs, runs));
            }
        }
    }
}
