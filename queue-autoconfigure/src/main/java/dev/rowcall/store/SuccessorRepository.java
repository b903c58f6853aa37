package dev.rowcall.store;

import dev.rowcall.engine.port.Links;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The notes in {@code rowcall_successor}, each of which says that a job of some order key or group has ended, or that something has happened to a workflow or a child, and the sweep's
 * place in {@code rowcall_sweep}.
 */
public final class SuccessorRepository extends Repository {

    /** What a job can wait for. */
    public enum Kind {
        ORDER_KEY(
                "order_key",
                "select id, queue, order_key, nullif(id, id), nullif(id, id) from {rowcall_order_key} where id > ? order by id limit ?"),
        GROUP(
                "group_id",
                "select id, '', nullif(id, id), id, nullif(id, id) from {rowcall_group} where id > ? and finished_at is null order by id limit ?"),
        WORKFLOW(
                "job_id",
                "select child_id, '', nullif(name, name), nullif(child_id, child_id), child_id from {rowcall_step by of_child} where child_id > ? order by child_id limit ?");

        private final String notes;
        private final String all;

        Kind(String column, String all) {
            this.notes =
                    "select id, queue, order_key, group_id, job_id from {rowcall_successor} where id > ? and %s is not null order by id limit ? {skip locked}"
                            .formatted(column);
            this.all = all;
        }
    }

    private final Kind kind;

    public SuccessorRepository(Transaction tx, Kind kind) {
        super(tx);
        this.kind = kind;
    }

    public void note(Collection<Links> ended) {
        sql.batch(
                "insert into {rowcall_successor} (queue, order_key, group_id, job_id) values (?, ?, ?, ?)",
                ended,
                links -> new Object[] {links.queue(), links.orderKey(), links.group(), links.job()});
    }

    /** By id. It passes over notes that another node is seeing to. */
    public NavigableMap<Long, Links> lockNotes(long afterId, int limit) {
        return page(kind.notes, afterId, limit);
    }

    public void deleteNotes(Collection<Long> ids) {
        if (!ids.isEmpty()) {
            sql.update("{delete from rowcall_successor by id} where id {in ?}", Sql.ids(ids));
        }
    }

    /** The next page of all keys or open groups, by id. Empty if any node has had one within the interval. */
    public NavigableMap<Long, Links> takeSweepPage(Duration interval, int limit) {
        List<Long> turn = sql.numbers(
                "select last_id from {rowcall_sweep} where name = ? and swept_at <= {now + ? ms} {skip locked}",
                kind.name(),
                -interval.toMillis());
        if (turn.isEmpty()) {
            return new TreeMap<>();
        }
        NavigableMap<Long, Links> page = page(kind.all, turn.get(0), limit);
        sql.update(
                "update {rowcall_sweep} set last_id = ?, swept_at = {now} where name = ?",
                page.size() < limit ? 0 : page.lastKey(),
                kind.name());
        return page;
    }

    private NavigableMap<Long, Links> page(String statement, long afterId, int limit) {
        NavigableMap<Long, Links> page = new TreeMap<>();
        sql.forEach(
                statement,
                row -> page.put(
                        row.number(1),
                        new Links(row.text(2), row.textOrNull(3), row.numberOrNull(4), row.numberOrNull(5), false)),
                afterId,
                limit);
        return page;
    }
}
