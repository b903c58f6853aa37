package dev.rowcall.keys;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.keys.store.PassedOverRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Keeps a job with an UNSTARTED key from starving. Each transaction that asks for it holds it until its commit, and they may
 * overlap for ever. So once a claim has had to pass it over, it is marked, and later requests share the next run.
 */
final class PassedOverJobs implements EngineObserver {
    private static final int PAGE = 100;

    private record QueueLane(String queue, Lane lane) {}

    private record Stretch(Position from, Position before) {}

    private final Database database;
    private final Engine engine;
    private final Predicate<String> isJobQueue;
    private final Map<QueueLane, Stretch> pending = new ConcurrentHashMap<>();
    private final Task task = new Task("unique-keys", this::runOnce);

    PassedOverJobs(Database database, Engine engine, Predicate<String> isJobQueue) {
        this.database = database;
        this.engine = engine;
        this.isJobQueue = isJobQueue;
    }

    Task task() {
        return task;
    }

    @Override
    public void passedOver(String queue, Cursor first, Position before) {
        if (isJobQueue.test(queue) && database.dialect().syntax().skipsLockedRows()) {
            pending.put(new QueueLane(queue, first.lane()), new Stretch(first.from(), before));
            task.wake();
        }
    }

    private Duration runOnce() {
        pending.forEach((lane, stretch) -> {
            Optional<Stretch> rest = database.inEngineTransaction(tx -> markPage(tx, lane, stretch));
            rest.ifPresentOrElse(next -> pending.replace(lane, stretch, next), () -> pending.remove(lane, stretch));
        });
        return pending.isEmpty() ? Task.UNTIL_WOKEN : Duration.ZERO;
    }

    /** Returns what is left of the stretch. Mostly its first job has just gone to another claim, and it is empty. */
    private Optional<Stretch> markPage(Transaction tx, QueueLane lane, Stretch stretch) {
        List<PassedOverRepository.Due> page = new PassedOverRepository(tx)
                .dueFrom(lane.queue(), lane.lane(), stretch.from(), PAGE).stream()
                        .filter(job -> job.position().compareTo(stretch.before()) < 0)
                        .toList();
        List<Position> joinable = page.stream()
                .filter(PassedOverRepository.Due::joinable)
                .map(PassedOverRepository.Due::position)
                .toList();
        if (!joinable.isEmpty()) {
            Set<Long> held = new JobRepository(tx)
                    .tryLock(joinable.stream().map(Position::id).toList());
            new PassedOverRepository(tx)
                    .markPassedOver(joinable.stream()
                            .filter(job -> held.contains(job.id()))
                            .toList());
            // Claims passed over those that were free while this transaction held them.
            joinable.stream()
                    .filter(job -> !held.contains(job.id()))
                    .findFirst()
                    .ifPresent(
                            free -> tx.afterCommit(() -> engine.announce(Hint.due(lane.queue(), lane.lane(), free))));
        }
        // A page with none is a backlog that has come since, and not what claims have left behind.
        return page.size() < PAGE || joinable.isEmpty()
                ? Optional.empty()
                : Optional.of(new Stretch(page.get(PAGE - 1).position().next(), stretch.before()));
    }
}
