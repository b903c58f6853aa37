package dev.rowcall.inspect;

import dev.rowcall.JobStatus;
import dev.rowcall.store.JobLine;
import dev.rowcall.store.Transaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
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
    private static final Comparator<JobLine> AS_CLAIMED = Comparator.comparingLong(JobLine::priority)
            .reversed()
            .thenComparing(JobLine::runAt)
            .thenComparingLong(JobLine::id);
    private static final Comparator<JobLine> LATEST_FIRST = Comparator.comparing(JobLine::statusDate)
            .thenComparingLong(JobLine::id)
            .reversed();

    public List<JobLine> page(Transaction tx, JobLine.@Nullable Place after, int limit) {
        if (text != null) {
            return byKey(tx, text, after == null ? Long.MAX_VALUE : after.id(), limit);
        }
        Set<String> queues = queue != null ? Set.of(queue) : tx.scans().jobQueues();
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
            Transaction tx, JobStatus wanted, Set<String> queues, JobLine.@Nullable Place after, int limit) {
        if (wanted == JobStatus.PROCESSING && queue == null) {
            // These are few, and in no index by queue.
            return tx.jobSearch().latest(wanted, null, after, limit);
        }
        boolean ready = wanted == JobStatus.READY;
        return queues.stream()
                .flatMap(name -> (ready
                                ? tx.jobSearch().ready(name, after, limit)
                                : tx.jobSearch().latest(wanted, name, after, limit))
                        .stream())
                .sorted(ready ? AS_CLAIMED : LATEST_FIRST)
                .limit(limit)
                .toList();
    }

    /** The job whose id the text is, whatever its queue and status. */
    public List<JobLine> byId(Transaction tx) {
        return text != null && text.matches("\\d{1,18}") ? tx.jobSearch().byId(Long.parseLong(text)) : List.of();
    }

    private List<JobLine> byKey(Transaction tx, String text, long before, int limit) {
        return tx.jobSearch().byKey(text, before, queue, status, limit).stream()
                .distinct()
                .sorted(Comparator.comparingLong(JobLine::id).reversed())
                .limit(limit)
                .toList();
    }
}
