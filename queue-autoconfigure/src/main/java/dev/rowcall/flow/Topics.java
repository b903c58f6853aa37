package dev.rowcall.flow;

import dev.rowcall.JobOptions;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Database;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.TopicRepository;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.util.Assert;

/** Topics. Subscriptions are stored, so a publisher needs to know no subscriber, and none has to be up. */
final class Topics {

    private final Database database;
    private final Enqueuer enqueuer;
    private final Submissions submissions;

    Topics(Database database, Enqueuer enqueuer, Submissions submissions) {
        this.database = database;
        this.enqueuer = enqueuer;
        this.submissions = submissions;
    }

    Map<String, Long> publish(String topic, Object payload, JobOptions options) {
        QueueNames.checkTopic(topic);
        Assert.notNull(options, "The options are null. Pass JobOptions.defaults()");
        Submissions.refuseFollowUp(options);
        enqueuer.checkPayload(topic, payload);
        return submissions.submit(tx -> {
            // All are prepared before any is stored, and stored in one order, which is that of their keys' locks.
            SortedMap<String, NewJob> jobs = new TreeMap<>();
            new TopicRepository(tx)
                    .subscribers(topic)
                    .forEach(queue -> jobs.put(queue, enqueuer.prepare(queue, payload, options)));
            Map<String, Long> ids = new TreeMap<>();
            jobs.forEach((queue, job) ->
                    ids.put(queue, submissions.store(tx, queue, List.of(job)).get(0)));
            return Collections.unmodifiableMap(ids);
        });
    }

    /** Makes the subscriptions of these queues' annotations the given ones. */
    void declare(Map<String, List<String>> topicsByQueue) {
        Map<String, Set<String>> stored = topicsByQueue.isEmpty()
                ? Map.of()
                : database.inOwnTransaction(tx -> new TopicRepository(tx).declared());
        topicsByQueue.forEach((queue, topics) -> {
            Set<String> before = stored.getOrDefault(queue, Set.of());
            topics.stream()
                    .filter(topic -> !before.contains(topic))
                    .forEach(topic -> database.inOwnTransaction(tx -> {
                        new TopicRepository(tx).declare(topic, queue);
                        return topic;
                    }));
            before.stream()
                    .filter(topic -> !topics.contains(topic))
                    .forEach(topic ->
                            database.inOwnTransaction(tx -> new TopicRepository(tx).unsubscribe(topic, queue)));
        });
    }

    boolean subscribe(String topic, String queue) {
        QueueNames.checkTopic(topic);
        enqueuer.checkQueue(queue);
        return database.write(tx -> new TopicRepository(tx).subscribe(topic, queue));
    }

    boolean unsubscribe(String topic, String queue) {
        QueueNames.checkTopic(topic);
        QueueNames.check(queue);
        return database.write(tx -> new TopicRepository(tx).unsubscribe(topic, queue));
    }
}
