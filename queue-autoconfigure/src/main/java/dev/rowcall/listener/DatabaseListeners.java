package dev.rowcall.listener;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.QueueDefinition;
import dev.rowcall.engine.QueueSettings;
import dev.rowcall.engine.port.Breaker;
import dev.rowcall.engine.port.Pace;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.RunningDatabase;
import dev.rowcall.settings.QueueProperties;
import dev.rowcall.store.queue.QueueTable;
import dev.rowcall.store.queue.TableStore;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.function.SingletonSupplier;

/** Turns listeners into the queues of one database's engine. */
public final class DatabaseListeners implements Feature {

    /**
     * A listener with its settings.
     *
     * @param own null unless a feature runs the jobs itself
     */
    record Queue(
            Listener listener,
            List<QueueProperties> sources,
            QueueSettings settings,
            @Nullable Handler own,
            Pace pace) {}

    private final Jobs jobs;
    private final Registrations registrations;
    private final RunningDatabase running;
    private final Supplier<PlatformTransactionManager> transactions;
    private final Map<QueueTable, TableStore> stores = new ConcurrentHashMap<>();
    private int done;

    public DatabaseListeners(
            Jobs jobs,
            Registrations registrations,
            RunningDatabase running,
            Supplier<PlatformTransactionManager> transactions) {
        this.jobs = jobs;
        this.registrations = registrations;
        this.running = running;
        this.transactions = SingletonSupplier.of(transactions)::obtain;
    }

    /** For a registered database: takes the steps that it has not taken yet. One that throws is the first of the next call. */
    public synchronized void catchUp() {
        for (; !jobs.isMain() && registrations.get(done).isPresent(); done++) {
            registrations.get(done).orElseThrow().accept(this);
        }
    }

    PlatformTransactionManager transactions() {
        return transactions.get();
    }

    Stream<ListenerAdapter> adapters() {
        return jobs.features().all(ListenerAdapter.class);
    }

    /** Throws {@link IllegalArgumentException} if the listener's options do not fit it. */
    Handler handlerFor(Queue queue) {
        return queue.own() != null ? queue.own() : new Handlers(jobs).of(queue.listener(), transactions);
    }

    void add(Queue queue, Handler code) {
        String name = queue.listener().queue();
        Handler handler = code;
        for (ListenerAdapter adapter : adapters().toList()) {
            handler = adapter.wrap(queue.listener(), handler);
            adapter.registered(name, queue.sources());
        }
        if (QueueProperties.isEnabled(queue.sources())) {
            Engine engine = jobs.engine();
            TableStore store = stores.computeIfAbsent(
                    jobs.tables().of(name),
                    table -> new TableStore(
                            jobs.database(),
                            table,
                            engine.settings(),
                            jobs.features().gates(),
                            engine.database()));
            Breaker breaker = adapters()
                    .flatMap(adapter -> adapter.breaker(name, queue.sources()).stream())
                    .findFirst()
                    .orElse(Breaker.NONE);
            engine.register(new QueueDefinition(
                    name,
                    queue.settings(),
                    store,
                    store.table().settlesEach(),
                    running.during(jobs, handler),
                    breaker,
                    engine.database(),
                    queue.pace()));
        }
    }
}
