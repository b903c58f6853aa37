package dev.rowcall.engine;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/**
 * Decides how many batches to claim beyond the free workers: as many as they get through in a moment. Fast handlers thus
 * get large claims, and a node with slow ones takes only what it can start, which leaves the rest to other nodes.
 */
final class ClaimSizer {

    private static final long MOMENT_NANOS = Duration.ofMillis(100).toNanos();
    private static final double ROUND_TRIPS_PER_CLAIM = 2;
    private static final double HEADROOM = 1.25;
    private static final long UNKNOWN = Long.MAX_VALUE;

    private final QueueSettings settings;
    private final LongAdder nanos = new LongAdder();
    private final LongAdder runs = new LongAdder();
    private long meanNanos = UNKNOWN;
    private volatile int mostRows;

    ClaimSizer(QueueSettings settings) {
        this.settings = settings;
        this.mostRows = settings.batchSize();
    }

    /** The size of a full claim. */
    int mostRows() {
        return mostRows;
    }

    /**
     * Sets the size of a full claim by the bytes of the latest one's rows. Smaller claims have room for larger rows, and a row that
     * does not fit takes a round trip of its own. It picks the size with the fewest round trips.
     */
    void fitTo(IntStream bytes) {
        int[] sizes = bytes.sorted().toArray();
        double fewestTrips = Double.MAX_VALUE;
        for (int tooLarge = 0; tooLarge < sizes.length; tooLarge++) {
            double fitting = ClaimRequest.BYTES / (HEADROOM * Math.max(1, sizes[sizes.length - 1 - tooLarge]));
            int rows = (int) Math.min(settings.batchSize(), Math.max(settings.batch(), fitting));
            double tripsPerRow = ROUND_TRIPS_PER_CLAIM / rows + (double) tooLarge / sizes.length;
            if (tripsPerRow < fewestTrips) {
                fewestTrips = tripsPerRow;
                mostRows = rows;
            }
        }
    }

    void record(long runNanos) {
        nanos.add(runNanos);
        runs.increment();
    }

    /** Drops the estimate, which rows that waited too long have proved wrong. */
    synchronized void forget() {
        nanos.reset();
        runs.reset();
        meanNanos = UNKNOWN;
    }

    /** At most two full claims, so that one can be under way while the other is worked off. */
    synchronized int ahead() {
        long count = runs.sumThenReset();
        if (count > 0) {
            long recent = Math.max(1, nanos.sumThenReset() / count);
            meanNanos = meanNanos == UNKNOWN ? recent : (meanNanos + recent) / 2;
        }
        return (int) Math.min(2L * mostRows / settings.batch(), settings.concurrency() * (MOMENT_NANOS / meanNanos));
    }
}
