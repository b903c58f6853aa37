package dev.rowcall.events;

import dev.rowcall.JobOptions;
import dev.rowcall.QueueEventListener;
import dev.rowcall.job.Databases;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.listener.Listener;
import dev.rowcall.listener.ListenerAdapter;
import dev.rowcall.listener.ListenerMethod;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.context.event.GenericApplicationListener;
import org.springframework.context.expression.BeanFactoryResolver;
import org.springframework.core.ResolvableType;
import org.springframework.expression.BeanResolver;
import org.springframework.util.function.SingletonSupplier;

/** Gives each {@link QueueEventListener} a job for each event that it takes, on the publisher's thread and in its transaction. */
public final class EventJobs implements ListenerAdapter {

    private final Databases databases;
    private final ConfigurableApplicationContext context;
    private final BeanResolver beans;

    private final List<Subscriber> subscribers = new CopyOnWriteArrayList<>();

    private final Publishing publishing = new Publishing();

    EventJobs(Databases databases, ConfigurableApplicationContext context) {
        this.databases = databases;
        this.context = context;
        this.beans = new BeanFactoryResolver(context);
    }

    @Override
    public void annotated(Listener listener, ListenerMethod method) {
        method.annotation(QueueEventListener.class)
                .map(annotation -> Subscriber.of(listener, method, annotation))
                .ifPresent(subscriber -> {
                    Enqueuer enqueuer = databases.main().enqueuer();
                    enqueuer.checkQueue(subscriber.queue());
                    enqueuer.payloads()
                            .takeSubtypes(
                                    subscriber.type().toClass(),
                                    AutoConfigurationPackages.has(context)
                                            ? AutoConfigurationPackages.get(context)
                                            : List.of());
                    subscribers.add(subscriber);
                    // Each time, since that has Spring ask again which events it takes.
                    context.addApplicationListener(publishing);
                });
    }

    private Stream<Subscriber> taking(ResolvableType published) {
        ResolvableType type = PayloadApplicationEvent.class.isAssignableFrom(published.toClass())
                ? published.as(PayloadApplicationEvent.class).getGeneric()
                : published;
        return subscribers.stream().filter(subscriber -> subscriber.takes(type));
    }

    /** It is read back first, since an event that no listener could get must fail its publisher. */
    private static NewJob prepare(Enqueuer enqueuer, Subscriber subscriber, Object event, JobOptions options) {
        NewJob job = enqueuer.prepare(subscriber.queue(), event, options);
        enqueuer.payloads()
                .read(
                        job.payload(),
                        subscriber.type().getType(),
                        why -> new IllegalArgumentException(
                                "The event was not published, because the listener for queue '%s' could not read a %s back from JSON: %s"
                                        .formatted(
                                                subscriber.queue(),
                                                event.getClass().getName(),
                                                why)));
        return job;
    }

    private final class Publishing implements GenericApplicationListener {

        @Override
        public boolean supportsEventType(ResolvableType type) {
            return taking(type).findAny().isPresent();
        }

        /** Also where the application's multicaster has an executor. */
        @Override
        public boolean supportsAsyncExecution() {
            return false;
        }

        @Override
        public void onApplicationEvent(ApplicationEvent published) {
            Object event = published instanceof PayloadApplicationEvent<?> wrapper ? wrapper.getPayload() : published;
            // Only for an event that gets a job, since any other needs no database.
            SingletonSupplier<Enqueuer> enqueuer =
                    SingletonSupplier.of(() -> databases.current().enqueuer());
            SortedMap<String, NewJob> jobs = new TreeMap<>();
            taking(ResolvableType.forInstance(published))
                    .filter(subscriber -> subscriber.type().toClass().isInstance(event))
                    .forEach(subscriber -> subscriber
                            .optionsFor(event, beans)
                            .ifPresent(options -> jobs.put(
                                    subscriber.queue(), prepare(enqueuer.obtain(), subscriber, event, options))));
            if (!jobs.isEmpty()) {
                enqueuer.obtain().submit(tx -> enqueuer.obtain().storeInEach(tx, jobs));
            }
        }
    }
}
