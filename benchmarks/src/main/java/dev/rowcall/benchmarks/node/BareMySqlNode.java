package dev.rowcall.benchmarks.node;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import tools.jackson.databind.json.JsonMapper;

/** A claim is a locking query and an update. It takes plain and transactional jobs. */
final class BareMySqlNode extends BareJdbcNode {
    private static final String DUE = """
            select id, payload from rowcall_job force index (ready)
            where ready_status = 'READY' and queue = 'work' and partition_key is null and priority = 0 and run_at <= utc_timestamp(6)
            order by ready_status, queue, partition_key, priority, run_at, id limit %d for update skip locked""";
    private static final String SET =
            "update rowcall_job force index (primary) set status_date = utc_timestamp(6), status = %s where id in (%s)";

    BareMySqlNode(DataSource pool, List<String> settings) throws IOException {
        super(pool, settings);
        ResourceDatabasePopulator tables = new ResourceDatabasePopulator(
                new ByteArrayResource(script("mysql").getBytes(StandardCharsets.UTF_8)));
        // The script's comments hold its collations.
        tables.setBlockCommentStartDelimiter("/*-");
        tables.execute(pool);
    }

    @Override
    public void enqueue(List<Task> tasks) {
        jdbc.batchUpdate(
                "insert into rowcall_job (queue, payload) values ('work', ?)",
                tasks,
                1_000,
                (insert, task) -> insert.setString(1, JsonMapper.shared().writeValueAsString(task)));
    }

    @Override
    void claim(RowCallbackHandler rows) {
        transactions.executeWithoutResult(transaction -> set(
                "'PROCESSING', attempts = attempts + 1", jdbc.query(DUE.formatted(work.rowsPerClaim), (row, number) -> {
                    rows.processRow(row);
                    return row.getLong(1);
                })));
    }

    @Override
    void complete(Collection<Long> ids) {
        set("'DONE'", ids);
    }

    @Override
    void completeInTransaction(long id) {
        complete(List.of(id));
    }

    private void set(String status, Collection<Long> ids) {
        if (!ids.isEmpty()) {
            jdbc.update(SET.formatted(status, ids.stream().map(String::valueOf).collect(Collectors.joining(","))));
        }
    }
}
