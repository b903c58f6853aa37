package dev.rowcall.benchmarks.node;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.transaction.support.TransactionOperations;
import tools.jackson.databind.json.JsonMapper;

/** A claim is one statement, and so is the completion of all its rows. */
final class BarePostgresNode extends BareJdbcNode {
    private static final String CLAIM = """
            update rowcall_job set status = 'PROCESSING', status_date = now(), attempts = attempts + 1 where id = any(array(%s)) returning id, payload""";

    private static final String DUE = """
            select id from rowcall_job where queue = 'work' and partition_key %s and priority = 0 and status = 'READY' and run_at <= now()
            order by partition_key, run_at, id limit %d for no key update skip locked""";

    private static final String COMPLETE =
            "update rowcall_job set status = 'DONE', status_date = now(), turn = null where id = ";

    private static final String PASS_ON = """
            with done as (update rowcall_job set status = 'DONE', status_date = now(), turn = null where id = any(?) returning order_key, id)
            update rowcall_job set status = 'READY', status_date = now(), wait_reason = null where id = any(array(
                select (select n.id from rowcall_job n where n.order_key = done.order_key and n.queue = 'work' and n.turn > done.id order by n.turn limit 1) from done))""";

    private final String claim = CLAIM.formatted(
            work == Work.PARTITIONED
                    ? "select id from generate_series(0, 999) p, lateral (%s) first"
                            .formatted(DUE.formatted("= 'tenant-' || p", work.rowsPerClaim))
                    : DUE.formatted("is null", work.rowsPerClaim));
    private final TransactionOperations around =
            work == Work.ONE_AT_A_TIME ? transactions : TransactionOperations.withoutTransaction();

    BarePostgresNode(DataSource pool, List<String> settings) throws IOException {
        super(pool, settings);
        jdbc.execute(script("postgresql"));
    }

    @Override
    public void enqueue(List<Task> tasks) {
        jdbc.update("insert into rowcall_job (queue, payload) select 'work', unnest(?::text[])", payloads(tasks));
    }

    /** A job's turn is its id. */
    @Override
    public void other(String command, List<Task> tasks, int count) {
        jdbc.update(
                work == Work.ORDERED
                        ? """
                  insert into rowcall_job (id, turn, queue, payload, order_key, status) overriding system value
                  select %2$d + n, %2$d + n, 'work', payload, 'key-' || n %% %1$d, case when n <= %1$d then 'READY' else 'WAITING' end
                  from unnest(?::text[]) with ordinality given (payload, n)""".formatted(count, tasks.get(0).number())
                        : "insert into rowcall_job (queue, payload, partition_key) select 'work', payload, 'tenant-' || n %% %d from unnest(?::text[]) with ordinality given (payload, n)"
                                .formatted(count),
                payloads(tasks));
    }

    @Override
    void claim(RowCallbackHandler rows) {
        around.executeWithoutResult(transaction -> jdbc.query(connection -> connection.prepareStatement(claim), rows));
    }

    @Override
    void complete(Collection<Long> ids) {
        around.executeWithoutResult(
                transaction -> jdbc.update(work == Work.ORDERED ? PASS_ON : COMPLETE + "any(?)", (Object)
                        ids.stream().mapToLong(Long::longValue).toArray()));
    }

    @Override
    void completeInTransaction(long id) {
        jdbc.update(COMPLETE + "?;commit", id);
    }

    private static Object payloads(List<Task> tasks) {
        return tasks.stream().map(JsonMapper.shared()::writeValueAsString).toArray(String[]::new);
    }
}
