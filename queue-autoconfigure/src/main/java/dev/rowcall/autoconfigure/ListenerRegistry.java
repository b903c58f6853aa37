package dev.rowcall.autoconfigure;

import dev.rowcall.JobHandler;
import dev.rowcall.ListenerOptions;
import dev.rowcall.QueueListeners;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.Outcome;
import dev.rowcall.engine.QueueDefinition;
import dev.rowcall.engine.QueueNames;
import dev.rowcall.engine.QueueStore;
import dev.rowcall.listener.InterceptedHandler;
import dev.rowcall.listener.Listener;
import dev.rowcall.listener.ListenerMethod;
import dev.rowcall.listener.ListenerMethods;
import dev.rowcall.listener.TransactionalHandler;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.store.TableStore;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.core.env.Environment;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.util.Assert;

/** Turns annotated methods and listeners registered in code into the engine's queues. */
final class ListenerRegistry implements QueueListeners, SmartInitializingSingleton {

    private static final Logger log = LoggerFactory.getLogger(ListenerRegistry.class);

    private final ConfigurableListableBeanFactory beans;
    private final Binder binder;
    private final RowcallProperties properties;
    private final Engine engine;
    private final Supplier<PlatformTransactionManager> transactions;
    private final QueueStore jobs;
    private final @Nullable QueueStore recipients;
    private final Map<String, String> origins = new ConcurrentHashMap<>();

    ListenerRegistry(
            ConfigurableListableBeanFactory beans,
            Environment environment,
            RowcallProperties properties,
            Engine engine,
            Storage storage,
            Supplier<PlatformTransactionManager> transactions) {
        this.beans = beans;
        this.binder = Binder.get(environment);
        this.properties = properties;
        this.engine = engine;
        this.transactions = transactions;
        this.jobs = new TableStore(storage.database(), storage.jobs(), engine.settings());
        this.recipients = storage.recipients()
                .map(table -> new TableStore(storage.database(), table, engine.settings()))
                .orElse(null);
    }

    @Override
    public void afterSingletonsInstantiated() {
        // Asked for even if no listener needs it: start-up stops if there is none.
        PlatformTransactionManager manager = transactions.get();
        for (ListenerMethod method : ListenerMethods.find(beans)) {
            try {
                add(method.toListener(manager));
            } catch (IllegalArgumentException | IllegalStateException invalid) {
                throw new FailureAnalyzedException(
                        "The @QueueListener method " + method.origin() + " is invalid. " + invalid.getMessage(),
                        "Correct the method or its annotation.",
                        invalid);
            }
        }
    }

    @Override
    public <T> void register(String queue, Class<T> payloadType, ListenerOptions options, JobHandler<T> handler) {
        @SuppressWarnings("unchecked")
        JobHandler<Object> untyped = (JobHandler<Object>) handler;
        String origin = "the listener " + handler.getClass().getName() + " that was registered in code";
        add(new Listener(queue, origin, payloadType, options, TransactionDefinition.withDefaults(), untyped));
    }

    /** Only a warning, since the listener may be registered later, or the properties shared with other nodes. */
    void warnOfUnusedSettings() {
        Set<String> known =
                origins.keySet().stream().map(queue -> queue.replace("-", "")).collect(Collectors.toSet());
        properties.queues().keySet().stream()
                .filter(queue -> !known.contains(queue.replace("-", "")))
                .forEach(queue -> log.warn(
                        "rowcall.queues.{} is set, but no listener has that queue yet. Check its spelling", queue));
    }

    boolean hasListener(String queue) {
        return origins.containsKey(queue);
    }

    private void add(Listener listener) {
        String queue = QueueNames.check(listener.queue());
        QueueStore recipientStore = queue.equals(Newsletters.QUEUE) ? recipients : null;
        Assert.isTrue(
                (recipientStore != null) == listener.payloadType().equals(NewsletterDelivery.class),
                "The listener of the queue 'newsletter', and no other, takes a NewsletterDelivery, unless"
                        + " rowcall.newsletter.enabled is false");
        QueueProperties own = QueueProperties.of(listener.options());
        own.check("Its ");
        // Bound by name and not looked up in the map, so that an environment variable finds a name with hyphens.
        List<QueueProperties> sources = List.of(
                binder.bindOrCreate("rowcall.queues." + queue, QueueProperties.class), own, properties.defaults());

        String other = origins.putIfAbsent(queue, listener.origin());
        Assert.isNull(other, () -> "The queue '" + queue + "' already has a listener: " + other);
        if (QueueProperties.isEnabled(sources)) {
            engine.register(new QueueDefinition(
                    queue,
                    QueueProperties.settings(sources),
                    recipientStore != null ? recipientStore : jobs,
                    recipientStore != null,
                    handler(listener)));
        }
    }

    private Handler handler(Listener listener) {
        Handler direct = attempt -> {
            listener.handler().handle(attempt.payload(listener.payloadType()), attempt);
            return Outcome.DONE;
        };
        return new InterceptedHandler(
                RowcallAutoConfiguration.interceptors(beans),
                listener.options().transactional() ? new TransactionalHandler(transactions.get(), listener) : direct);
    }
}
