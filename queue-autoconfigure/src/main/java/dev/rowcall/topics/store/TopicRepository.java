package dev.rowcall.topics.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which queues subscribe to which topics. */
public final class TopicRepository extends Repository {

    private static final String ADD =
            "insert into {rowcall_subscription} (topic, queue, origin) values (?, ?, ?) {if absent}";

    public TopicRepository(Transaction tx) {
        super(tx);
    }

    public List<String> subscribers(String topic) {
        return sql.strings("select queue from {rowcall_subscription} where topic = ?", topic);
    }

    /** It lasts until it is ended by a call, even if an annotation has it too. */
    public boolean subscribe(String topic, String queue) {
        boolean added = sql.insertIfAbsent(ADD, topic, queue, "CALL");
        if (!added
                && !sql.exists(
                        "select 1 from {rowcall_subscription} where topic = ? and queue = ? and origin = 'CALL'",
                        topic,
                        queue)) {
            sql.update("update {rowcall_subscription} set origin = 'CALL' where topic = ? and queue = ?", topic, queue);
        }
        return added;
    }

    /** Stores it as an annotation's, unless a call is known to have made it. Returns whether it did. */
    public boolean declare(String topic, String queue) {
        return sql.insertIfAbsent(ADD, topic, queue, "ANNOTATION")
                || sql.update(
                                "update {rowcall_subscription} set origin = 'ANNOTATION' where topic = ? and queue = ? and origin is null",
                                topic,
                                queue)
                        == 1;
    }

    /** By queue, the topics that its annotation has subscribed to. */
    public Map<String, List<String>> declared() {
        Map<String, List<String>> topics = new HashMap<>();
        sql.forEach(
                "select queue, topic from {rowcall_subscription} where origin = 'ANNOTATION'",
                row -> topics.computeIfAbsent(row.text(1), queue -> new ArrayList<>())
                        .add(row.text(2)));
        return topics;
    }

    /** Those that no annotation has made. */
    public void moveCalls(String from, String to) {
        for (String topic : sql.strings(
                "select topic from {rowcall_subscription} where queue = ? and coalesce(origin, 'CALL') = 'CALL'",
                from)) {
            subscribe(topic, to);
            unsubscribe(topic, from);
        }
    }

    public boolean unsubscribe(String topic, String queue) {
        return sql.latest().delete("from {rowcall_subscription} where topic = ? and queue = ?", topic, queue);
    }
}
