package dev.rowcall.store.postgresql;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.HintChannel;
import dev.rowcall.store.Database;
import dev.rowcall.store.HintChannels;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Task;
import dev.rowcall.task.TaskKind;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Hints over LISTEN/NOTIFY, for all schemas of a server on one connection. Threads and connections exist only while a channel is started. */
final class PostgresHintChannels implements HintChannels {

    private static final int IDS_PER_QUERY = 1_000;

    /** The poll finds the rest. */
    private static final int MOST_PENDING = 10 * IDS_PER_QUERY;

    private final Database server;
    private final Scheduler scheduler;
    private final Set<Channel> started = new HashSet<>();
    private final Map<String, Receiving> receiving = new ConcurrentHashMap<>();
    private volatile @Nullable Notifier notifier;
    private volatile @Nullable NotificationListener listener;

    PostgresHintChannels(Database server, Scheduler scheduler) {
        this.server = server;
        this.scheduler = scheduler;
    }

    @Override
    public HintChannel of(Database database, Scheduler its, Function<List<Long>, List<Hint>> places) {
        return new Channel(Notification.address(database.schema()), its, places);
    }

    private synchronized void add(Channel channel) {
        if (started.isEmpty()) {
            Notifier first = new Notifier(server);
            scheduler.add(first.task());
            notifier = first;
        }
        started.add(channel);
    }

    private synchronized void startListening() {
        if (listener == null) {
            NotificationListener first = new NotificationListener(
                    server,
                    Objects.requireNonNull(notifier),
                    heard -> Optional.ofNullable(receiving.get(heard.address())).ifPresent(end -> end.take(heard)),
                    () -> receiving.values().forEach(end -> end.onGap.run()));
            scheduler.start(first.task());
            listener = first;
        }
    }

    private synchronized void remove(Channel channel) {
        if (started.remove(channel) && started.isEmpty()) {
            Optional.ofNullable(notifier).ifPresent(Notifier::stop);
            Optional.ofNullable(listener).ifPresent(NotificationListener::stop);
            notifier = null;
            listener = null;
        }
    }

    /** One schema's end. It looks partitions up in a task of its own, so that a schema which does not answer holds up no other. */
    private static final class Receiving {

        final Consumer<Hint> receiver;
        final Runnable onGap;
        final Function<List<Long>, List<Hint>> places;
        final Set<Long> inPartitions = ConcurrentHashMap.newKeySet();
        final Task task = new Task("partition-hints", this::runOnce).optional().ofKind(TaskKind.JOBS);

        Receiving(Consumer<Hint> receiver, Runnable onGap, Function<List<Long>, List<Hint>> places) {
            this.receiver = receiver;
            this.onGap = onGap;
            this.places = places;
        }

        void take(Notification heard) {
            heard.hints().forEach(receiver);
            if (!heard.inPartitions().isEmpty() && inPartitions.size() < MOST_PENDING) {
                inPartitions.addAll(heard.inPartitions());
                task.wake();
            }
        }

        private Duration runOnce() {
            List<Long> ids = inPartitions.stream().limit(IDS_PER_QUERY).toList();
            if (ids.isEmpty()) {
                return Task.UNTIL_WOKEN;
            }
            ids.forEach(inPartitions::remove);
            places.apply(ids).forEach(receiver);
            return Duration.ZERO;
        }
    }

    private final class Channel implements HintChannel {

        private final String address;
        private final Scheduler its;
        private final Function<List<Long>, List<Hint>> places;
        private volatile @Nullable Receiving end;

        Channel(String address, Scheduler its, Function<List<Long>, List<Hint>> places) {
            this.address = address;
            this.its = its;
            this.places = places;
        }

        @Override
        public void start() {
            add(this);
        }

        @Override
        public void listen(Consumer<Hint> receiver, Runnable onGap) {
            Receiving opened = new Receiving(receiver, onGap, places);
            its.add(opened.task);
            end = opened;
            receiving.put(address, opened);
            startListening();
        }

        @Override
        public void send(Hint hint) {
            Optional.ofNullable(notifier).ifPresent(current -> current.send(address, hint));
        }

        @Override
        public Optional<String> senderIfQuiet() {
            return Optional.ofNullable(notifier)
                    .flatMap(Notifier::senderIfQuiet)
                    .map(sender -> Notification.heading(sender, address));
        }

        @Override
        public void stop() {
            Receiving opened = end;
            if (opened != null) {
                receiving.remove(address, opened);
                opened.task.stop(Duration.ZERO);
            }
            remove(this);
        }

        @Override
        public Optional<String> whyPolling() {
            return Optional.ofNullable(notifier)
                    .flatMap(current -> current.task().whyFailing())
                    .or(() -> Optional.ofNullable(listener).flatMap(NotificationListener::whyPolling));
        }
    }
}
