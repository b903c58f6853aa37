package dev.rowcall.inspect;

import dev.rowcall.JobStatus;
import dev.rowcall.store.Tx;
import jakarta.persistence.TypedQuery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The jobs of a queue or a status, or with a key. Each status is listed in the order of its own index, one
 * status after another, so a page costs the same however many jobs there are.
 *
 * @param text a unique key or an order key
 */
public record JobSearch(
        @Nullable String queue,
        @Nullable JobStatus status,
        @Nullable String text) {
    private static final List<JobStatus> STATUSES = List.of(
            JobStatus.PROCESSING,
            JobStatus.FAILED,
            JobStatus.READY,
            JobStatus.WAITING,
            JobStatus.CANCELLED,
            JobStatus.DONE);
    private static final String SELECT = """
            select j.id, j.queue, j.status, j.lane, j.runAt, j.statusDate, j.attempts, left(j.payload, 160), left(j.lastError, 160)
            from RowcallJob j where\s""";
    private static final Comparator<JobLine> AS_CLAIMED = Comparator.comparingLong(JobLine::priority)
            .reversed()
            .thenComparing(JobLine::runAt)
            .thenComparingLong(JobLine::id);
    private static final Comparator<JobLine> LATEST_FIRST = Comparator.comparing(JobLine::statusDate)
            .thenComparingLong(JobLine::id)
            .reversed();

    public static long newestId(Tx tx) {
        return tx.first(
                        "select id from " + tx.table("rowcall_job") + " order by id desc limit 1",
                        row -> row.getLong(1))
                .orElse(0L);
    }

    public List<JobLine> page(Tx tx, JobLine.@Nullable Place after, int limit) {
        if (text != null) {
            return byKey(tx, text, after == null ? Long.MAX_VALUE : after.id(), limit);
        }
        Set<String> queues = queue != null ? Set.of(queue) : tx.dialect().jobQueues(tx);
        List<JobLine> page = new ArrayList<>();
        for (JobStatus each : STATUSES.subList(after == null ? 0 : STATUSES.indexOf(after.status()), STATUSES.size())) {
            if (page.size() < limit && (status == null || status == each)) {
                page.addAll(inStatus(
                        tx, each, queues, after != null && after.status() == each ? after : null, limit - page.size()));
            }
        }
        return page;
    }

    private List<JobLine> inStatus(
            Tx tx, JobStatus wanted, Set<String> queues, JobLine.@Nullable Place after, int limit) {
        if (wanted == JobStatus.PROCESSING && queue == null) {
            // These are few, and in no index by queue.
            return latestFirst(tx, "j.status = 'PROCESSING'", List.of(), after, limit);
        }
        String where = "j.status = '" + wanted + "' and j.queue = ?1";
        boolean ready = wanted == JobStatus.READY;
        return queues.stream()
                .flatMap(name -> (ready
                                ? asClaimed(tx, where, name, after, limit)
                                : latestFirst(tx, where, List.of(name), after, limit))
                        .stream())
                .sorted(ready ? AS_CLAIMED : LATEST_FIRST)
                .limit(limit)
                .toList();
    }

    private static List<JobLine> asClaimed(
            Tx tx, String where, String queue, JobLine.@Nullable Place after, int limit) {
        String order = " order by j.lane desc, j.runAt, j.id";
        if (after == null) {
            return lines(tx, where + order, limit, List.of(queue));
        }
        List<JobLine> lines = new ArrayList<>(lines(
                tx,
                where + " and j.lane = ?2 and (j.runAt, j.id) > (?3, ?4)" + order,
                limit,
                List.of(queue, after.priority(), after.time(), after.id())));
        lines.addAll(lines(tx, where + " and j.lane < ?2" + order, limit, List.of(queue, after.priority())));
        return lines;
    }

    private static List<JobLine> latestFirst(
            Tx tx, String where, List<Object> given, JobLine.@Nullable Place after, int limit) {
        List<Object> arguments = new ArrayList<>(given);
        String from = "";
        if (after != null) {
            from = " and (j.statusDate, j.id) < (?%d, ?%d)".formatted(given.size() + 1, given.size() + 2);
            arguments.addAll(List.of(after.time(), after.id()));
        }
        return lines(tx, where + from + " order by j.statusDate desc, j.id desc", limit, arguments);
    }

    /** The job whose id the text is, whatever its queue and status. */
    public List<JobLine> byId(Tx tx) {
        return text != null && text.matches("\\d{1,18}")
                ? lines(tx, "j.id = ?1", 1, List.of(Long.valueOf(text)))
                : List.of();
    }

    private List<JobLine> byKey(Tx tx, String text, long before, int limit) {
        Set<JobLine> found = new TreeSet<>(Comparator.comparingLong(JobLine::id).reversed());
        for (String key : List.of("j.uniqueKey", "j.orderKey")) {
            // As a range, or a planner might walk the primary key in the hope of meeting the key soon.
            String where =
                    "(%1$s, j.id) < (?1, ?2) and %1$s >= ?1 and ?3 in ('', j.queue) and ?4 in ('', j.status) order by %1$s desc, j.id desc"
                            .formatted(key);
            found.addAll(lines(
                    tx,
                    where,
                    limit,
                    List.of(text, before, Objects.toString(queue, ""), Objects.toString(status, ""))));
        }
        return found.stream().limit(limit).toList();
    }

    private static List<JobLine> lines(Tx tx, String where, int limit, List<Object> arguments) {
        TypedQuery<Object[]> query =
                tx.jpa().createQuery(SELECT + where, Object[].class).setMaxResults(limit);
        IntStream.range(0, arguments.size()).forEach(index -> query.setParameter(index + 1, arguments.get(index)));
        return query.getResultList().stream()
                .map(row -> new JobLine(
                        (Long) row[0],
                        (String) row[1],
                        JobStatus.valueOf((String) row[2]),
                        (Long) row[3],
                        (Instant) row[4],
                        (Instant) row[5],
                        (Integer) row[6],
                        (String) row[7],
                        row[8] instanceof String error ? error.replaceFirst("^(\\w+\\.)+", "") : null))
                .toList();
    }
}
