package dev.rowcall.circuits;

import dev.rowcall.circuits.store.Circuit;
import dev.rowcall.circuits.store.CircuitRepository;
import dev.rowcall.engine.port.Breaker;
import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.store.Database;
import dev.rowcall.task.Backoff;
import dev.rowcall.task.Errors;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One queue's circuits, as this node sees them. Each claim reads those of its partitions. A success writes only where that, or a failure here, has shown a row.
 */
final class QueueBreaker implements Breaker {

    private static final Logger log = LoggerFactory.getLogger(QueueBreaker.class);

    /** So soon a node sees that another has closed a circuit. */
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(1);

    private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(1);

    private final Database database;
    private final String queue;
    private final int breakAfter;
    private final Backoff backoff;
    private final Map<String, Circuit> seen = new ConcurrentHashMap<>();

    QueueBreaker(Database database, String queue, int breakAfter, Backoff retries) {
        this.database = database;
        this.queue = queue;
        this.breakAfter = breakAfter;
        this.backoff = new Backoff(
                retries.initial(), retries.multiplier(), Collections.min(List.of(retries.max(), LONGEST_BACKOFF)));
    }

    /** A probe is a claim of its own, for one job. */
    @Override
    public Claim claim(ClaimRequest request, Function<ClaimRequest, Claim> store) {
        List<Circuit> open = refresh(request.cursors().stream()
                        .map(cursor -> cursor.lane().partitionOrEmpty())
                        .collect(Collectors.toSet()))
                .stream()
                .filter(Circuit::open)
                .toList();
        Optional<String> probe = open.stream()
                .filter(Circuit::wantsProbe)
                .findFirst()
                .filter(circuit -> takeProbe(circuit, request.leaseId()))
                .map(Circuit::partition);
        Map<String, Duration> held = open.stream()
                .filter(circuit -> probe.isEmpty() || !circuit.wantsProbe())
                .collect(Collectors.toMap(Circuit::partition, QueueBreaker::untilNextLook));
        Map<Boolean, List<Cursor>> asked = request.cursors().stream()
                .collect(Collectors.partitioningBy(
                        cursor -> probe.map(cursor.lane().partitionOrEmpty()::equals)
                                .orElse(!held.containsKey(cursor.lane().partitionOrEmpty()))));
        List<Cursor> cursors = asked.getOrDefault(true, List.of());
        Claim claim = cursors.isEmpty()
                ? Claim.nothing(List.of())
                : store.apply(new ClaimRequest(
                        queue, request.leaseId(), probe.isPresent() ? 1 : request.limit(), cursors, request.batch()));
        return claim.leaving(asked.getOrDefault(false, List.of()), held);
    }

    @Override
    public boolean admits(Lane lane, long leaseId) {
        Circuit circuit = seen.get(lane.partitionOrEmpty());
        return circuit == null || !circuit.open() || circuit.isProbe(leaseId);
    }

    @Override
    public void succeeded(Lane lane) {
        Circuit circuit = seen.remove(lane.partitionOrEmpty());
        if (circuit != null && write(rows -> rows.delete(circuit.partition())).orElse(false) && circuit.open()) {
            log.info("The circuit of {} has closed, because a job succeeded", describe(circuit));
        }
    }

    /** The job waits a little longer than the circuit, so that the next probe is another where there is one. This one may be at fault itself. */
    @Override
    public Optional<Duration> failed(Lane lane, long leaseId, Throwable error) {
        String partition = lane.partitionOrEmpty();
        write(rows -> count(rows, partition, leaseId, error));
        return Optional.ofNullable(seen.get(partition))
                .filter(Circuit::open)
                .map(circuit -> Collections.max(List.of(circuit.untilProbe(), backoff.initial()))
                        .multipliedBy(3)
                        .dividedBy(2));
    }

    private boolean count(CircuitRepository rows, String partition, long leaseId, Throwable error) {
        Circuit circuit = rows.addFailure(partition, Errors.summary(error)).orElse(null);
        if (circuit != null && (circuit.open() ? circuit.isProbe(leaseId) : circuit.failures() >= breakAfter)) {
            rows.hold(partition, backoff.after(circuit.probes() + 1));
            if (!circuit.open()) {
                log.warn(
                        "The circuit of {} has opened after {} failures in a row. Its jobs wait, and one at a time tries: {}",
                        describe(circuit),
                        circuit.failures(),
                        Errors.summary(error));
            }
        }
        rows.find(List.of(partition)).forEach(now -> seen.put(partition, now));
        return circuit != null;
    }

    private List<Circuit> refresh(Set<String> partitions) {
        List<Circuit> circuits = database.inEngineTransaction(tx -> new CircuitRepository(tx, queue).find(partitions));
        Set<String> closed = new HashSet<>(partitions);
        for (Circuit circuit : circuits) {
            seen.put(circuit.partition(), circuit);
            closed.remove(circuit.partition());
        }
        closed.forEach(seen::remove);
        return circuits;
    }

    private boolean takeProbe(Circuit circuit, long leaseId) {
        boolean taken = database.unlessLocked(tx -> new CircuitRepository(tx, queue).takeProbe(circuit, leaseId))
                .orElse(false);
        if (taken) {
            refresh(Set.of(circuit.partition()));
        }
        return taken;
    }

    /** The next claim reads the table too, and so reports what is wrong with it. */
    private Optional<Boolean> write(Function<CircuitRepository, Boolean> change) {
        try {
            return Optional.of(database.inEngineTransaction(tx -> change.apply(new CircuitRepository(tx, queue))));
        } catch (RuntimeException error) {
            log.warn("An outcome of queue {} does not count for its circuit: {}", queue, Errors.summary(error));
            return Optional.empty();
        }
    }

    private String describe(Circuit circuit) {
        return circuit.partition().isEmpty() ? "queue " + queue : "a partition of queue " + queue;
    }

    private static Duration untilNextLook(Circuit circuit) {
        return circuit.probing() || circuit.wantsProbe()
                ? LOOK_AGAIN
                : Collections.min(List.of(circuit.untilProbe(), LOOK_AGAIN));
    }
}
