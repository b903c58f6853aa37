package dev.rowcall.store.postgresql;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.HintChannel;
import dev.rowcall.store.Database;
import dev.rowcall.task.Scheduler;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Hints over LISTEN/NOTIFY. Threads and connections exist only between start and stop. */
final class PostgresHintChannel implements HintChannel {

    private final Database database;
    private final Function<List<Long>, List<Hint>> places;
    private volatile @Nullable Notifier notifier;
    private volatile @Nullable NotificationListener listener;

    PostgresHintChannel(Database database, Function<List<Long>, List<Hint>> places) {
        this.places = places;
        this.database = database;
    }

    @Override
    public void start(Scheduler scheduler) {
        Notifier started = new Notifier(database);
        scheduler.add(started.task());
        notifier = started;
    }

    @Override
    public void listen(Scheduler scheduler, Consumer<Hint> receiver, Runnable onGap) {
        NotificationListener started =
                new NotificationListener(database, Objects.requireNonNull(notifier), places, receiver, onGap);
        scheduler.start(started.task());
        listener = started;
    }

    @Override
    public void send(Hint hint) {
        Notifier current = notifier;
        if (current != null) {
            current.send(hint);
        }
    }

    @Override
    public Optional<String> senderIfQuiet() {
        return Optional.ofNullable(notifier).flatMap(Notifier::senderIfQuiet);
    }

    @Override
    public void stop() {
        Optional.ofNullable(notifier).ifPresent(Notifier::stop);
        Optional.ofNullable(listener).ifPresent(NotificationListener::stop);
        notifier = null;
        listener = null;
    }

    @Override
    public Optional<String> whyPolling() {
        return Optional.ofNullable(notifier)
                .flatMap(current -> current.task().whyFailing())
                .or(() -> Optional.ofNullable(listener).flatMap(NotificationListener::whyPolling));
    }
}
