package dev.rowcall.job.store;

import dev.rowcall.JobStatus;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.queue.PostgresScanRepository;
import dev.rowcall.store.queue.QueueTable;
import dev.rowcall.store.queue.ScanRepository;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the queues that have jobs, and their lanes that are due, at a cost that does not grow with the backlog. */
public class JobScanRepository extends Repository {

    private static final String NEXT_QUEUE =
            "select queue from {rowcall_job by resting} where status = ? and queue >= ? order by {fixed status,} queue limit 1";

    protected JobScanRepository(Transaction tx) {
        super(tx);
    }

    public static JobScanRepository of(Transaction tx) {
        return switch (tx.database().dialect().family()) {
            case POSTGRESQL -> new Postgres(tx);
            case MYSQL -> new MySql(tx);
            case STANDARD -> new JobScanRepository(tx);
        };
    }

    /** The queues that have jobs. */
    public final Set<String> queues() {
        return queues(List.of(JobStatus.values()));
    }

    /** The queues that have jobs in one of these statuses, and perhaps others. */
    public Set<String> queues(Collection<JobStatus> statuses) {
        Set<String> queues = new HashSet<>();
        for (JobStatus status : statuses) {
            // With ">", H2 would read all rows of the name before. "!" sorts below whatever a name can go on with.
            for (List<String> next = sql.strings(NEXT_QUEUE, status.name(), "!");
                    !next.isEmpty();
                    next = sql.strings(NEXT_QUEUE, status.name(), next.get(0) + "!")) {
                queues.addAll(next);
            }
        }
        return queues;
    }

    List<Hint> poll(QueueTable table, Collection<String> queues, Duration window) {
        Set<String> withJobs = queues(List.of(JobStatus.READY));
        withJobs.retainAll(Set.copyOf(queues));
        List<Hint> hints = ScanRepository.of(tx).poll(table, withJobs, window);
        withJobs.forEach(queue -> hints.addAll(PartitionRepository.of(tx).poll(queue, window)));
        return hints;
    }

    /** Its hops use ORDER BY where min() would do, because wrong statistics can make the planner read every row for an aggregate. */
    private static final class Postgres extends JobScanRepository {

        /**
         * For each queue, the head of its plain jobs, and as lane 1 the earliest job with a priority or a partition. Until that is due,
         * their lanes need no look, however many they are.
         */
        private static final String USUAL_HEADS = """
                select q.name, head.lane, head.run_at, head.id, {now}, head.run_at,
                    (select run_at from {rowcall_job} where queue = q.name and status = 'READY' and partition_key is null and priority = 0
                         and run_at > {now} order by partition_key, run_at limit 1)
                from unnest(?::text[]) q (name) cross join lateral (
                    (select 0 as lane, run_at, id from {rowcall_job} where queue = q.name and status = 'READY' and partition_key is null and priority = 0
                         and run_at >= {now + ? ms} order by partition_key, run_at, id limit 1)
                    union all
                    (select 1, run_at, id from {rowcall_job} where queue = q.name and status = 'READY' and (priority <> 0 or partition_key is not null)
                         and run_at >= {now + ? ms} order by run_at, id limit 1)) head
                """;

        private static final String QUEUES = """
                with recursive found (queue) as (
                    (select queue from {rowcall_job} where %1$s order by queue limit 1)
                    union all
                    select (select queue from {rowcall_job} where %1$s and queue > found.queue order by queue limit 1)
                    from found where found.queue is not null
                )
                select queue from found where queue is not null
                """;

        Postgres(Transaction tx) {
            super(tx);
        }

        @Override
        public Set<String> queues(Collection<JobStatus> statuses) {
            return statuses.stream()
                    .map(status -> status == JobStatus.READY
                            ? "status = 'READY'"
                            : "status in ('WAITING', 'DONE', 'FAILED', 'CANCELLED')")
                    .distinct()
                    .flatMap(condition -> sql.strings(QUEUES.formatted(condition)).stream())
                    .collect(Collectors.toSet());
        }

        @Override
        List<Hint> poll(QueueTable table, Collection<String> queues, Duration window) {
            PostgresScanRepository scans = new PostgresScanRepository(tx);
            List<Hint> hints = scans.heads(USUAL_HEADS, queues, window);
            Set<String> varied = hints.stream()
                    .filter(hint -> hint.lane().number() != 0 && hint.isDue())
                    .map(Hint::queue)
                    .collect(Collectors.toSet());
            if (!varied.isEmpty()) {
                hints.removeIf(hint -> varied.contains(hint.queue()));
                hints.addAll(scans.poll(table, varied, window));
                varied.forEach(queue -> hints.addAll(PartitionRepository.of(tx).poll(queue, window)));
            }
            return hints;
        }
    }

    /** Polls all queues in one statement, in which the server hops from lane to lane. */
    private static final class MySql extends JobScanRepository {

        private static final String FIRST_OF_EACH_LANE = """
                select queue, priority, min(run_at), {now} from {rowcall_job by ready}
                where ready_status = 'READY' and queue {in ?} and partition_key is null and run_at > %s
                group by ready_status, queue, partition_key, priority
                union all
                """;

        private static final String POLL =
                FIRST_OF_EACH_LANE.formatted("{now + ? ms}") + FIRST_OF_EACH_LANE.formatted("{now}") + """
                select queue, null, min(timeline_run_at), {now} from {rowcall_job by timeline}
                where queue {in ?} and timeline_run_at > {now + ? ms} group by queue
                """;

        MySql(Transaction tx) {
            super(tx);
        }

        @Override
        List<Hint> poll(QueueTable table, Collection<String> queues, Duration window) {
            Set<Hint> hints = new LinkedHashSet<>();
            List<String> withPartitions = new ArrayList<>();
            Object names = Sql.texts(queues);
            sql.forEach(
                    POLL,
                    row -> {
                        Hint first =
                                Hint.at(row.text(1), Lane.of(row.number(2)), new Position(row.time(3), 0), row.time(4));
                        if (row.numberOrNull(2) == null && first.isDue()) {
                            withPartitions.add(first.queue());
                        } else {
                            hints.add(first);
                        }
                    },
                    names,
                    -window.toMillis(),
                    names,
                    names,
                    -window.toMillis());
            withPartitions.forEach(
                    queue -> hints.addAll(PartitionRepository.of(tx).poll(queue, window)));
            return new ArrayList<>(hints);
        }
    }
}
