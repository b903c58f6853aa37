package dev.rowcall.admin;

import dev.rowcall.JobFilter;
import dev.rowcall.JobStatus;
import dev.rowcall.admin.store.BulkRepository;
import dev.rowcall.admin.store.JobLine;
import dev.rowcall.admin.store.JobSearchRepository;
import dev.rowcall.job.Features;
import dev.rowcall.job.store.JobScanRepository;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Transaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * The jobs that match a filter. Each status is listed in the order of its own index, one status after another. With a key, a tag, a group or ids, the highest id comes first. */
record JobSearch(JobFilter filter, Features features) {

    private static final int PAGE = 5_000;

    private static final List<JobStatus> STATUSES = List.of(
            JobStatus.PROCESSING,
            JobStatus.FAILED,
            JobStatus.READY,
            JobStatus.WAITING,
            JobStatus.CANCELLED,
            JobStatus.DONE);

    private static final Comparator<JobLine> AS_CLAIMED = Comparator.comparingLong(JobLine::lane)
            .reversed()
            .thenComparing(JobLine::runAt)
            .thenComparingLong(JobLine::id);
    private static final Comparator<JobLine> LATEST_FIRST = Comparator.comparing(JobLine::changedAt)
            .thenComparingLong(JobLine::id)
            .reversed();

    JobSearch {
        Assert.notNull(filter, "The filter is null. Pass JobFilter.all()");
        filter.queue().ifPresent(QueueNames::check);
    }

    List<JobLine> page(Transaction tx, JobLine.@Nullable Bookmark after, int limit) {
        long beforeId = after == null ? Long.MAX_VALUE : after.id();
        return filter.ids()
                .map(ids -> byId(tx, ids, beforeId, limit))
                .or(() -> filter.key().map(key -> byKey(tx, key, beforeId, limit)))
                .or(() -> filter.tag()
                        .map(tag -> byIndex(
                                tx,
                                (before, most) -> features.describe(feature -> feature.tagged(tx, tag, before, most))
                                        .orElse(List.of()),
                                beforeId,
                                limit)))
                .or(() -> filter.group()
                        .map(group -> new JobSearchRepository(tx).inGroup(filter, group, beforeId, limit)))
                .or(() -> filter.bulkAction()
                        .map(bulk -> byIndex(
                                tx,
                                (before, most) -> new BulkRepository(tx).rememberedJobs(bulk, before, most),
                                beforeId,
                                limit)))
                .orElseGet(() -> byStatus(tx, after, limit));
    }

    void forEachPage(Transaction tx, Consumer<List<JobLine>> action) {
        List<JobLine> page = page(tx, null, PAGE);
        for (action.accept(page); page.size() == PAGE; action.accept(page)) {
            page = page(tx, page.get(PAGE - 1).place(), PAGE);
        }
    }

    Map<JobStatus, Long> count(Transaction tx) {
        Map<JobStatus, Long> counts = new EnumMap<>(JobStatus.class);
        STATUSES.forEach(status -> counts.put(status, 0L));
        if (isById()) {
            forEachPage(tx, page -> page.forEach(job -> counts.merge(job.status(), 1L, Long::sum)));
        } else {
            Set<String> queues = queues(tx);
            statuses()
                    .forEach(status -> queuesFor(status, queues)
                            .forEach(queue -> counts.merge(
                                    status, new JobSearchRepository(tx).count(filter, status, queue), Long::sum)));
        }
        return Collections.unmodifiableMap(counts);
    }

    /** Whether it lists by id, and not one status after another. */
    boolean isById() {
        return Stream.of(filter.ids(), filter.key(), filter.tag(), filter.group(), filter.bulkAction())
                .anyMatch(Optional::isPresent);
    }

    private List<JobLine> byStatus(Transaction tx, JobLine.@Nullable Bookmark after, int limit) {
        Set<String> queues = queues(tx);
        List<JobLine> page = new ArrayList<>();
        for (JobStatus status : statuses()) {
            if (page.size() < limit
                    && (after == null || STATUSES.indexOf(status) >= STATUSES.indexOf(after.status()))) {
                page.addAll(inStatus(
                        tx,
                        status,
                        queues,
                        after != null && after.status() == status ? after : null,
                        limit - page.size()));
            }
        }
        return page;
    }

    private List<JobLine> inStatus(
            Transaction tx, JobStatus status, Set<String> queues, JobLine.@Nullable Bookmark after, int limit) {
        boolean ready = status == JobStatus.READY;
        return queuesFor(status, queues).stream()
                .flatMap(queue -> (ready
                                ? new JobSearchRepository(tx).ready(filter, Objects.requireNonNull(queue), after, limit)
                                : new JobSearchRepository(tx).latest(filter, status, queue, after, limit))
                        .stream())
                .sorted(ready ? AS_CLAIMED : LATEST_FIRST)
                .limit(limit)
                .toList();
    }

    private List<JobLine> byKey(Transaction tx, String key, long beforeId, int limit) {
        return new JobSearchRepository(tx)
                .byKey(filter, key, beforeId, limit).stream()
                        .distinct()
                        .sorted(Comparator.comparingLong(JobLine::id).reversed())
                        .limit(limit)
                        .toList();
    }

    /** The function gives up to so many ids below one, the highest first. */
    private List<JobLine> byIndex(
            Transaction tx, BiFunction<Long, Integer, List<Long>> index, long beforeId, int limit) {
        List<JobLine> page = new ArrayList<>();
        for (List<Long> ids = index.apply(beforeId, Math.min(limit, PAGE));
                !ids.isEmpty();
                ids = page.size() < limit ? index.apply(ids.get(ids.size() - 1), PAGE) : List.of()) {
            page.addAll(new JobSearchRepository(tx).among(filter, ids));
        }
        return page.subList(0, Math.min(limit, page.size()));
    }

    private List<JobLine> byId(Transaction tx, List<Long> rising, long beforeId, int limit) {
        List<JobLine> page = new ArrayList<>();
        int place = Collections.binarySearch(rising, beforeId);
        for (int end = place < 0 ? -place - 1 : place; end > 0 && page.size() < limit; end -= PAGE) {
            page.addAll(new JobSearchRepository(tx).among(filter, rising.subList(Math.max(0, end - PAGE), end)));
        }
        return page.subList(0, Math.min(limit, page.size()));
    }

    private List<JobStatus> statuses() {
        return filter.status().map(List::of).orElse(STATUSES);
    }

    private Set<String> queues(Transaction tx) {
        return filter.queue()
                .map(Set::of)
                .orElseGet(() -> JobScanRepository.of(tx).queues());
    }

    /** PROCESSING jobs are few, and in no index by queue, so null stands for all queues at once. */
    private List<@Nullable String> queuesFor(JobStatus status, Set<String> queues) {
        List<@Nullable String> each = new ArrayList<>(queues);
        return status == JobStatus.PROCESSING && filter.queue().isEmpty() ? Collections.singletonList(null) : each;
    }
}
