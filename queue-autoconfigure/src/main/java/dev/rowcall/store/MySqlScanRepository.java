package dev.rowcall.store;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Position;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Polls all queues in one statement, in which the server hops from lane to lane. */
final class MySqlScanRepository extends ScanRepository {

    private static final String FIRST_OF_EACH_LANE = """
            select queue, priority, min(run_at), {now} from {rowcall_job} force index (ready)
            where status = 'READY' and run_at > %s group by status, queue, priority
            """;

    private static final String POLL =
            FIRST_OF_EACH_LANE.formatted("{now + ? ms}") + " union all " + FIRST_OF_EACH_LANE.formatted("{now}");

    /** A DATETIME goes back no further than the year 1000. */
    private static final Duration LONGEST_WINDOW = Duration.ofDays(300_000);

    MySqlScanRepository(Transaction tx) {
        super(tx);
    }

    @Override
    public List<Hint> poll(QueueTable table, Collection<String> queues, Duration window) {
        if (!(table instanceof JobTable)) {
            return super.poll(table, queues, window);
        }
        Set<String> wanted = Set.copyOf(queues);
        return sql
                .query(
                        POLL,
                        row -> Hint.at(row.text(1), row.number(2), new Position(row.time(3), 0), row.time(4)),
                        -Math.min(window.toMillis(), LONGEST_WINDOW.toMillis()))
                .stream()
                .filter(hint -> wanted.contains(hint.queue()))
                .distinct()
                .toList();
    }
}
