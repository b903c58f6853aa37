package dev.rowcall.keys.store;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** Finds the next job of each key, and makes it READY, in one statement. */
public final class PostgresTurnStatusRepository extends Repository {

    /** The job may have been cancelled and retried since it was found first, which gave it another turn. */
    private static final String PASS_ON = """
            with line as (
                select k.id, k.order_key, f.id as first, f.turn, f.status = 'WAITING' and f.wait_reason = 'ORDER_KEY' as waits
                from {rowcall_order_key} k left join lateral (select f.id, f.turn, f.status, f.wait_reason %s) f on true
                where k.order_key = any(?) and k.queue = ?
            ), free as (
                select j.id from line cross join lateral (
                    select id from {rowcall_job} where id = line.first and coalesce(turn, 0) = line.turn and concat(status, '') = 'WAITING' {skip locked}) j
                where line.waits
            ), promoted as (
                update {rowcall_job} set status = 'READY', status_date = {now}, wait_reason = null where id = any(array(select id from free))
                returning queue, priority, run_at, id, partition_key
            )
            select queue, priority, run_at, promoted.id, {now}, partition_key, line.id, order_key, first
            from line left join promoted on promoted.id = first where waits is not false
            """.formatted(OrderKeyRepository.FIRST.formatted("k.order_key", "k.queue"));

    public PostgresTurnStatusRepository(Transaction tx) {
        super(tx);
    }

    /** Gives the place of each such job to the consumer. Returns the lines that have no job, or whose first another transaction holds. */
    public List<OrderKeyRepository.Line> passTurnsOn(String queue, Collection<String> keys, Consumer<Hint> promoted) {
        List<OrderKeyRepository.Line> left = new ArrayList<>();
        sql.forEach(
                PASS_ON,
                row -> {
                    if (row.textOrNull(1) != null) {
                        promoted.accept(JobRepository.hint(row));
                    } else {
                        left.add(new OrderKeyRepository.Line(row.number(7), queue, row.text(8), row.numberOrNull(9)));
                    }
                },
                Sql.texts(keys),
                queue);
        return left;
    }
}
