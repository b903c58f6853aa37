package dev.rowcall.topics.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.util.List;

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

    /** The topics that the queue's annotation has subscribed to. */
    public List<String> declared(String queue) {
        return sql.strings("select topic from {rowcall_subscription} where queue = ? and origin = 'ANNOTATION'", queue);
    }

    public boolean unsubscribe(String topic, String queue) {
        return sql.latest().delete("from {rowcall_subscription} where topic = ? and queue = ?", topic, queue);
    }
}
