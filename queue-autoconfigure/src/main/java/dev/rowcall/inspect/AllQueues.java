package dev.rowcall.inspect;

import dev.rowcall.job.Databases;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.QueueTables;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The queues' states, summed over all databases. Each database counts with its latest reading. A look renews the oldest
 * readings within an allowance, which goes ten times as far for databases that have work.
 */
public final class AllQueues {

    private static final long LIFE = Duration.ofSeconds(1).toNanos();
    private static final Duration PATIENCE = Duration.ofMillis(500);
    private static final int COST_IF_IDLE = 10;
    private static final int ALLOWED_A_SECOND = 10;
    private static final int MOST_SAVED = 300;

    /** One database, with the cost of reading it. */
    private record Candidate(SharedReading<Map<String, QueueState>> reading, int cost, long urgency) {}

    private final Databases databases;
    private final QueueStatistics main;
    private final Ticker ticker;
    private Map<String, QueueState> sum = Map.of();
    private long summedAt = -LIFE;
    private double allowance = MOST_SAVED;

    public AllQueues(Databases databases) {
        this.databases = databases;
        this.main = statisticsOf(databases.main());
        this.ticker = main.ticker();
    }

    public QueueTables tables() {
        return main.queueTables();
    }

    public boolean hasSeveralDatabases() {
        return databases.areSeveral();
    }

    public List<String> databases() {
        return databases.names();
    }

    /** See {@link Databases#problems()}. */
    public SortedMap<String, List<String>> problems() {
        return databases.problems();
    }

    /** With one database, see {@link QueueStatistics#read()}. */
    public Optional<Map<String, QueueState>> read() {
        return databases.areSeveral() ? Optional.of(sum()) : main.read();
    }

    /** See {@link QueueStatistics#read()}. */
    public Optional<Map<String, QueueState>> read(String database) {
        return statisticsOf(databases.named(database)).read();
    }

    /** By name, for the databases that have been counted. */
    public Map<String, Aged<Map<String, QueueState>>> byDatabase() {
        Map<String, Aged<Map<String, QueueState>>> known = new HashMap<>();
        databases
                .open()
                .forEach(jobs -> statisticsOf(jobs).reading().known().ifPresent(last -> known.put(jobs.name(), last)));
        return known;
    }

    private synchronized Map<String, QueueState> sum() {
        if (ticker.nanos() - summedAt >= LIFE) {
            renew();
            Map<String, QueueState> all = new TreeMap<>();
            byDatabase()
                    .values()
                    .forEach(last -> last.value().forEach((queue, state) -> all.merge(queue, state, QueueState::plus)));
            sum = Collections.unmodifiableMap(all);
            summedAt = ticker.nanos();
        }
        return sum;
    }

    private void renew() {
        allowance = Math.min(MOST_SAVED, allowance + (ticker.nanos() - summedAt) * 1e-9 * ALLOWED_A_SECOND);
        List<SharedReading<?>> asked = new ArrayList<>();
        for (Candidate next : databases.open().stream()
                .map(AllQueues::candidate)
                .filter(candidate -> !candidate.reading().isAsked())
                .sorted(Comparator.comparingLong(Candidate::urgency).reversed())
                .toList()) {
            if (next.cost() > allowance) {
                break;
            }
            allowance -= next.cost();
            next.reading().ask();
            asked.add(next.reading());
        }
        ticker.await(() -> asked.stream().noneMatch(SharedReading::isAsked), PATIENCE);
    }

    /** The main database is free, and so is any other's first reading. */
    private static Candidate candidate(Jobs jobs) {
        SharedReading<Map<String, QueueState>> reading = statisticsOf(jobs).reading();
        return reading.known()
                .filter(last -> !jobs.isMain())
                .map(last -> {
                    int cost = jobs.engine().isActive()
                                    || last.value().values().stream().anyMatch(QueueState::hasWork)
                            ? 1
                            : COST_IF_IDLE;
                    return new Candidate(reading, cost, last.age().toMillis() / cost);
                })
                .orElse(new Candidate(reading, 0, Long.MAX_VALUE));
    }

    private static QueueStatistics statisticsOf(Jobs jobs) {
        return jobs.features().one(QueueStatistics.class);
    }
}
