package dev.rowcall.store;

import dev.rowcall.store.jdbc.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Looks at any number of partitions in one query. */
final class PostgresPartitionRepository extends PartitionRepository {

    /** The lane is a literal so that a cached plan can use the partial index. */
    private static final String DUE =
            "from {rowcall_job} where queue = ? and status = 'READY' and priority = %d and run_at <= {now}"
                    .formatted(JobTable.PARTITIONED);

    /** A hop costs as much as reading a page of the index, so it takes several jobs along. They may be of as many partitions. */
    private static final String HOPS = """
            with recursive hop (names) as (
                select array(select partition_key %1$s and run_at <= ? and partition_key %2$s ? order by partition_key limit 5)
                union all
                select array(select partition_key %1$s and run_at <= ? and partition_key > names[5] order by partition_key limit 5)
                from hop where cardinality(names) = 5
            )
            select name from hop, unnest(names) with ordinality job (name, place) where name is distinct from names[place - 1] limit ?
            """;

    private static final String HOPS_FROM = HOPS.formatted(DUE, ">=");
    private static final String HOPS_AFTER = HOPS.formatted(DUE, ">");

    private static final String HEADS = """
            select given.name, head.* from unnest(?::text[], ?::int[]) given (name, count) cross join lateral (
                select run_at, id, case when unique_scope = 'UNSTARTED' and claimed_at is null then 1 else 0 end
                %s and partition_key = given.name order by partition_priority desc, run_at, id limit given.count %s) head
            """;

    private static final String HEADS_AS_THEY_ARE = HEADS.formatted(DUE, "");
    private static final String HEADS_LOCKED = HEADS.formatted(DUE, "{skip locked}");

    PostgresPartitionRepository(Transaction tx) {
        super(tx);
    }

    @Override
    public List<String> dueAfter(String queue, @Nullable String after, Instant dueBy, int limit) {
        return sql.strings(
                after == null ? HOPS_FROM : HOPS_AFTER, queue, dueBy, Objects.toString(after, ""), queue, dueBy, limit);
    }

    @Override
    protected String backlogs() {
        return """
                select partition_key, count(*), min(run_at) from {rowcall_job}
                where queue = ? and status = 'READY' and priority = %d and partition_key > '' group by partition_key""".formatted(JobTable.PARTITIONED);
    }

    @Override
    public List<Head> heads(String queue, Map<String, Integer> counts, boolean locking) {
        // With few jobs in its arrays, this and each later statement of the claim would be planned anew, which takes
        // longer than it.
        sql.sendWithNextIfOwn("set local plan_cache_mode = force_generic_plan");
        return sql.query(
                locking ? HEADS_LOCKED : HEADS_AS_THEY_ARE,
                PartitionRepository::head,
                Sql.texts(counts.keySet()),
                counts.values().toArray(Integer[]::new),
                queue);
    }
}
