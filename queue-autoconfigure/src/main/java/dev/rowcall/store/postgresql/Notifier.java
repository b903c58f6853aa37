package dev.rowcall.store.postgresql;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.store.Database;
import dev.rowcall.store.jdbc.Slices;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.task.Task;
import dev.rowcall.task.Ticker;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Sends hints with NOTIFY, merged per lane and outside the transactions that caused them. A transaction that notifies
 * takes a lock on the whole database while it commits, which would line up all of the application's commits.
 */
final class Notifier {

    /** The first hint leaves at once. Those that follow within this time leave together. */
    private static final long SPACING_NANOS = Duration.ofMillis(5).toNanos();

    /** A NOTIFY that fails inside an enqueue takes that with it. So enqueues notify only for this long after one has worked here. */
    private static final long TRUSTED_NANOS = Duration.ofSeconds(10).toNanos();

    /** The poll finds more partitions than these sooner than notifications would. */
    private static final int MOST_PENDING = 1_000;

    private static final int HINTS_PER_ROUND = 10 * Notification.MAX_HINTS;

    private record Key(String address, Object kind) {}

    private final Database database;
    private final String sender = Long.toHexString(new SecureRandom().nextLong());
    private final Map<Key, Hint> pending = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable Runnable> probe = new AtomicReference<>();
    private final Task task = new Task("notify", this::runOnce).optional();
    private volatile long notBefore = System.nanoTime();
    private volatile long quietFrom = System.nanoTime();
    private volatile long trustedUntil = System.nanoTime();

    Notifier(Database database) {
        this.database = database;
    }

    String sender() {
        return sender;
    }

    Task task() {
        return task;
    }

    /** Says yes once in the time between two notifications, at most. */
    Optional<String> senderIfQuiet() {
        long now = System.nanoTime();
        if (now - notBefore < 0 || now - quietFrom < 0 || trustedUntil - now <= 0) {
            return Optional.empty();
        }
        quietFrom = now + SPACING_NANOS;
        return Optional.of(sender);
    }

    void send(String address, Hint hint) {
        if (hint.lane().partition() != null && pending.size() >= MOST_PENDING) {
            return;
        }
        pending.merge(new Key(address, hint.kind()), hint, Hint::earlier);
        task.runWithin(Duration.ofNanos(notBefore - System.nanoTime()));
    }

    /** Sends a notification even if there is no hint, and calls back once it has been committed. */
    void probe(Runnable onSent) {
        probe.set(onSent);
        task.wake();
    }

    void stop() {
        if (task.whyFailing().isEmpty()) {
            Ticker.system().await(pending::isEmpty, Duration.ofSeconds(1));
        }
        task.stop(Duration.ofSeconds(1));
    }

    private Duration runOnce() {
        Runnable onSent = probe.get();
        Map<String, List<Hint>> hints = new HashMap<>();
        pending.keySet().stream()
                .limit(HINTS_PER_ROUND)
                .forEach(key -> Optional.ofNullable(pending.remove(key))
                        .ifPresent(hints.computeIfAbsent(key.address(), any -> new ArrayList<>())::add));
        if (hints.isEmpty() && onSent == null) {
            return Task.UNTIL_WOKEN;
        }
        notBefore = System.nanoTime() + SPACING_NANOS;
        try {
            Object payloads = Sql.texts(hints.isEmpty() ? List.of(sender) : payloads(hints));
            database.inEngineStatement(tx -> tx.sql()
                    .exists(
                            "select pg_notify(?, payload) from unnest(?::text[]) payload",
                            Notification.CHANNEL,
                            payloads));
            trustedUntil = System.nanoTime() + TRUSTED_NANOS;
        } catch (RuntimeException error) {
            trustedUntil = System.nanoTime();
            hints.forEach((address, some) -> some.forEach(hint -> send(address, hint)));
            throw error;
        }
        if (onSent != null && probe.compareAndSet(onSent, null)) {
            onSent.run();
        }
        return pending.isEmpty() ? Task.UNTIL_WOKEN : Duration.ofNanos(notBefore - System.nanoTime());
    }

    private List<String> payloads(Map<String, List<Hint>> hints) {
        return hints.entrySet().stream()
                .flatMap(schema -> Slices.of(schema.getValue(), Notification.MAX_HINTS).stream()
                        .map(some -> Notification.payload(Notification.heading(sender, schema.getKey()), some)))
                .toList();
    }
}
