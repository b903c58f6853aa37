package dev.rowcall.inspect;

import dev.rowcall.store.ScanRepository;
import java.time.Duration;
import java.util.Map;

/**
 * A queue across all nodes.
 *
 * @param depth rows by status, each count capped at {@link ScanRepository#CAP}
 * @param oldestDue how long the longest-waiting due row has waited; zero if none is due
 * @param heldKeys how many order keys FAILED jobs hold
 * @param untakenSignals how many signals could not be read, or are left on jobs that have ended
 */
public record QueueState(
        Map<String, Long> depth, Duration oldestDue, boolean paused, long heldKeys, long untakenSignals) {}
