package dev.rowcall.topics;

import dev.rowcall.JobOptions;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.listener.Listener;
import dev.rowcall.listener.ListenerAdapter;
import dev.rowcall.listener.ListenerMethod;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.topics.store.TopicRepository;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

/** Topics. Subscriptions are stored, so a publisher needs to know no subscriber, and none has to be up. */
public final class Topics implements Feature, ListenerAdapter {

    private final Jobs jobs;

    /** The topics of each queue's annotation, as they were stored before start-up. */
    private final SingletonSupplier<Map<String, List<String>>> declared;

    public Topics(Jobs jobs) {
        this.jobs = jobs;
        this.declared =
                SingletonSupplier.of(() -> jobs.database().inOwnTransaction(tx -> new TopicRepository(tx).declared()));
    }

    public Map<String, Long> publish(String topic, Object payload, JobOptions options) {
        QueueNames.checkTopic(topic);
        Assert.notNull(options, "The options are null. Pass JobOptions.defaults()");
        Enqueuer.refuseFollowUp(options);
        Enqueuer enqueuer = jobs.enqueuer();
        enqueuer.checkPayload(topic, payload);
        return enqueuer.submit(tx -> {
            // All are prepared before any is stored.
            SortedMap<String, NewJob> prepared = new TreeMap<>();
            new TopicRepository(tx)
                    .subscribers(topic)
                    .forEach(queue -> prepared.put(queue, enqueuer.prepare(queue, payload, options)));
            return enqueuer.storeInEach(tx, prepared);
        });
    }

    public boolean subscribe(String topic, String queue) {
        QueueNames.checkTopic(topic);
        jobs.enqueuer().checkQueue(queue);
        return jobs.database().write(tx -> new TopicRepository(tx).subscribe(topic, queue));
    }

    public boolean unsubscribe(String topic, String queue) {
        QueueNames.checkTopic(topic);
        QueueNames.check(queue);
        return jobs.database().write(tx -> new TopicRepository(tx).unsubscribe(topic, queue));
    }

    @Override
    public void afterMove(Transaction tx, String from, String to) {
        new TopicRepository(tx).moveCalls(from, to);
    }

    /** Makes the subscriptions that come from the queue's annotation those that it has now. */
    @Override
    public void annotated(Listener listener, ListenerMethod method) {
        String queue = listener.queue();
        List<String> topics =
                method.topics().stream().map(QueueNames::checkTopic).toList();
        Database database = jobs.database();
        if (!database.isOffline()) {
            List<String> before = declared.obtain().getOrDefault(queue, List.of());
            topics.stream()
                    .filter(topic -> !before.contains(topic))
                    .forEach(topic -> database.inOwnTransaction(tx -> new TopicRepository(tx).declare(topic, queue)));
            before.stream()
                    .filter(topic -> !topics.contains(topic))
                    .forEach(topic ->
                            database.inOwnTransaction(tx -> new TopicRepository(tx).unsubscribe(topic, queue)));
        }
    }
}
