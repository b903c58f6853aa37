package dev.rowcall.store;

import dev.rowcall.store.jdbc.Sql;
import java.util.List;

/** Which queues subscribe to which topics. */
public final class TopicRepository {

    private final Sql sql;

    TopicRepository(Sql sql) {
        this.sql = sql;
    }

    public List<String> subscribers(String topic) {
        return sql.strings("select queue from {rowcall_subscription} where topic = ?", topic);
    }

    public boolean subscribe(String topic, String queue) {
        return sql.insertIfAbsent(
                "insert into {rowcall_subscription} (topic, queue) values (?, ?) {if absent}", topic, queue);
    }

    public boolean unsubscribe(String topic, String queue) {
        return sql.latest().delete("from {rowcall_subscription} where topic = ? and queue = ?", topic, queue);
    }
}
