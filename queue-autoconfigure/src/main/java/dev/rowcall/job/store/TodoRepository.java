package dev.rowcall.job.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The rows of one kind in {@code rowcall_todo}. */
public final class TodoRepository extends Repository {

    /** A DATETIME ends with this year. */
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    private static final String INSERT = "insert into {rowcall_todo} (kind, subject, due_at) values (?, ?, ";
    private static final String IN_ORDER = " order by {fixed kind,} due_at, id limit ?";

    private final String kind;

    public TodoRepository(Transaction tx, String kind) {
        super(tx);
        this.kind = kind;
    }

    /** The rows of a kind that are due now or soon, for a watch. */
    public static String dueSoon(String kind) {
        return "{rowcall_todo by due} where kind = '" + kind + "' and due_at <= {now + ? ms}";
    }

    public void add(Collection<?> subjects) {
        sql.batch(INSERT + "{now})", subjects, subject -> new Object[] {kind, subject.toString()});
    }

    public void addAt(Map<?, Instant> subjects) {
        sql.batch(INSERT + "?)", subjects.entrySet(), each ->
                new Object[] {kind, each.getKey().toString(), Collections.min(List.of(each.getValue(), LATEST))});
    }

    /** Deletes some of the rows that are due, and returns the subject of each. It passes over those that another node is seeing to. */
    public List<String> takeDue(int limit) {
        Map<Long, String> due = new HashMap<>();
        sql.forEach(
                "select id, subject from {rowcall_todo by due} where kind = ? and due_at <= {now}" + IN_ORDER
                        + " {skip locked}",
                row -> due.put(row.number(1), row.text(2)),
                kind,
                limit);
        if (!due.isEmpty()) {
            sql.update("{delete from rowcall_todo by id} where id {in ?}", Sql.ids(due.keySet()));
        }
        return List.copyOf(due.values());
    }

    public void remove(Collection<String> subjects) {
        List<Long> ids = sql.numbers(
                "select id from {rowcall_todo by due} where kind = ? and subject {in ?}", kind, Sql.texts(subjects));
        sql.update("{delete from rowcall_todo by id} where id {in ?}", Sql.ids(ids));
    }

    public Optional<Duration> untilNext() {
        return sql.first(
                "select {now}, due_at from {rowcall_todo by due} where kind = ?" + IN_ORDER,
                row -> Duration.between(row.time(1), row.time(2)),
                kind,
                1);
    }
}
