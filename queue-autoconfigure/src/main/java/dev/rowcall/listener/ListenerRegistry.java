package dev.rowcall.listener;

import dev.rowcall.BatchHandler;
import dev.rowcall.JobHandler;
import dev.rowcall.ListenerOptions;
import dev.rowcall.QueueListenerRegistry;
import dev.rowcall.ResultHandler;
import dev.rowcall.WorkflowHandler;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.QueueSettings;
import dev.rowcall.engine.port.Pace;
import dev.rowcall.job.Jobs;
import dev.rowcall.payload.TypedQueues;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.settings.QueueProperties;
import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.jdbc.StartUpException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.ResolvableType;
import org.springframework.core.env.Environment;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.util.Assert;

/** Turns annotated methods and listeners registered in code into the queues of each database. */
public final class ListenerRegistry implements QueueListenerRegistry, SmartInitializingSingleton {

    private static final Logger log = LoggerFactory.getLogger(ListenerRegistry.class);

    private final ConfigurableListableBeanFactory beans;
    private final Binder binder;
    private final RowcallProperties properties;
    private final Jobs jobs;
    private final DatabaseListeners main;
    private final Registrations others;
    private final Map<String, Listener> listeners = new ConcurrentHashMap<>();

    public ListenerRegistry(
            ConfigurableListableBeanFactory beans, RowcallProperties properties, Jobs jobs, Registrations others) {
        this.beans = beans;
        this.binder =
                Binder.get(beans.getBean(ConfigurableApplicationContext.ENVIRONMENT_BEAN_NAME, Environment.class));
        this.properties = properties;
        this.jobs = jobs;
        this.main = jobs.features().one(DatabaseListeners.class);
        this.others = others;
    }

    @Override
    public void afterSingletonsInstantiated() {
        // Asked for even if no listener needs it: start-up stops if there is none.
        PlatformTransactionManager manager = main.transactions();

        TypedQueues typed = jobs.values().payloads().typedQueues();
        Map<ListenerMethod, Listener> found = new LinkedHashMap<>();
        ListenerMethods.find(beans)
                .forEach(method -> naming(method, () -> {
                    Listener listener = method.toListener(
                            manager,
                            typed,
                            adapters().stream()
                                    .flatMap(adapter -> adapter.bind(method).stream())
                                    .findFirst());
                    others.add(other -> other.adapters().forEach(adapter -> adapter.bind(method)));
                    add(listener);
                    adapters().forEach(adapter -> adapter.annotated(listener, method));
                    others.add(other -> other.adapters().forEach(adapter -> adapter.annotated(listener, method)));
                    found.put(method, listener);
                }));
        found.forEach((method, listener) -> naming(method, () -> checkItsTypeIsHeard(method, listener, typed)));
    }

    @Override
    public <T> void register(String queue, Class<T> payloadType, ListenerOptions options, JobHandler<T> handler) {
        add(inCode(queue, handler, payloadType, null, options, Listener.Kind.PLAIN, (payloads, batch, none) -> {
            handler.handle(ListenerRegistry.<T>typed(payloads).get(0), batch.job(0));
            return null;
        }));
    }

    @Override
    public <T> void registerWithResult(
            String queue, Class<T> payloadType, ListenerOptions options, ResultHandler<T> handler) {
        Listener.Code code = (payloads, batch, none) ->
                handler.handle(ListenerRegistry.<T>typed(payloads).get(0), batch.job(0));
        add(inCode(queue, handler, payloadType, null, options, Listener.Kind.RETURNS_A_RESULT, code));
    }

    @Override
    public <T> void registerWorkflow(
            String queue, Class<T> payloadType, ListenerOptions options, WorkflowHandler<T> handler) {
        Listener.Code code = (payloads, batch, workflow) ->
                handler.handle(ListenerRegistry.<T>typed(payloads).get(0), Objects.requireNonNull(workflow));
        add(inCode(queue, handler, payloadType, null, options, Listener.Kind.WORKFLOW, code));
    }

    @Override
    public <T> void registerBatch(
            String queue, Class<T> payloadType, int batch, ListenerOptions options, BatchHandler<T> handler) {
        add(inCode(queue, handler, payloadType, batch, options, Listener.Kind.PLAIN, (payloads, context, none) -> {
            handler.handle(typed(payloads), context);
            return null;
        }));
    }

    /** Settings that no listener uses get only a warning, since the listener may be registered later, or the properties shared with other nodes. */
    public void beforeStart() {
        adapters().forEach(ListenerAdapter::beforeStart);
        Set<String> known =
                listeners.keySet().stream().map(queue -> queue.replace("-", "")).collect(Collectors.toSet());
        properties.queues().keySet().stream()
                .filter(queue -> !known.contains(queue.replace("-", "")))
                .forEach(queue -> log.warn(
                        "rowcall.queues.{} is set, but no listener has that queue yet. Check its spelling", queue));
    }

    /**
     * For a feature that runs a queue's jobs itself, with none of the application's code.
     *
     * @param origin names it in errors
     */
    public void registerHandler(String queue, String origin, int batch, ListenerOptions options, Handler handler) {
        add(
                new Listener(
                        queue,
                        origin,
                        Object.class,
                        batch,
                        options,
                        TransactionDefinition.withDefaults(),
                        Listener.Kind.PLAIN,
                        (payloads, context, flow) -> null),
                handler);
    }

    public boolean hasListener(String queue) {
        return listeners.containsKey(queue);
    }

    private static void naming(ListenerMethod method, Runnable step) {
        try {
            step.run();
        } catch (IllegalArgumentException | IllegalStateException invalid) {
            throw new StartUpException(
                    "The @QueueListener method " + method.origin() + " is invalid. " + invalid.getMessage(),
                    "Correct the method or its annotation.",
                    invalid);
        }
    }

    /** A type may go to further queues, but what is submitted must not wait in one that a slip has left with no listener. */
    private void checkItsTypeIsHeard(ListenerMethod method, Listener listener, TypedQueues typed) {
        Class<?> payload = ResolvableType.forType(listener.payloadType()).toClass();
        typed.find(payload)
                .ifPresent(queue -> Assert.isTrue(
                        hasListener(queue) || !method.isFedOnlyByItsName(),
                        () -> "It listens to '%s', but %s names the queue '%s', which has no listener"
                                .formatted(listener.queue(), payload.getName(), queue)));
    }

    @SuppressWarnings("unchecked")
    private static <T> List<T> typed(List<Object> payloads) {
        return (List<T>) payloads;
    }

    private static Listener inCode(
            String queue,
            Object handler,
            Class<?> payloadType,
            @Nullable Integer batch,
            ListenerOptions options,
            Listener.Kind kind,
            Listener.Code code) {
        String origin = "the listener " + handler.getClass().getName() + " that was registered in code";
        return new Listener(
                queue, origin, payloadType, batch, options, TransactionDefinition.withDefaults(), kind, code);
    }

    private void add(Listener listener) {
        add(listener, null);
    }

    private void add(Listener listener, @Nullable Handler ofAFeature) {
        String queue = QueueNames.check(listener.queue());
        List<ListenerAdapter> adapters = adapters();
        adapters.forEach(adapter -> adapter.check(listener));
        QueueProperties own = QueueProperties.of(listener.options());
        own.check("Its ");
        // Bound by name and not looked up in the map, so that an environment variable finds a name with hyphens.
        List<QueueProperties> sources = List.of(
                binder.bindOrCreate("rowcall.queues." + queue, QueueProperties.class), own, properties.defaults());

        QueueSettings settings = QueueProperties.settings(sources, Objects.requireNonNullElse(listener.batch(), 1));
        Pace pace = adapters.stream()
                .flatMap(adapter -> adapter.pace(queue, sources).stream())
                .findFirst()
                .orElse(Pace.NONE);
        DatabaseListeners.Queue whole = new DatabaseListeners.Queue(listener, sources, settings, ofAFeature, pace);
        Handler handler = main.handlerFor(whole);
        Listener other = listeners.putIfAbsent(queue, listener);
        if (other != null) {
            throw new IllegalArgumentException("The queue '" + queue + "' already has a listener: " + other.origin());
        }
        jobs.values().payloads().expect(queue, listener.payloadType());

        main.add(whole, handler);
        others.add(database -> database.add(whole, database.handlerFor(whole)));
    }

    private List<ListenerAdapter> adapters() {
        return Stream.concat(
                        main.adapters(),
                        beans.getBeanProvider(ListenerAdapter.class).orderedStream())
                .toList();
    }
}
