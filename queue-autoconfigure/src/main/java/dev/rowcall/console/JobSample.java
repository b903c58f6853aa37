package dev.rowcall.console;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.JobPage;
import dev.rowcall.JobStatus;
import dev.rowcall.JobSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The first jobs that match a filter, as many as a page can read in a moment.
 *
 * @param whole whether no more match
 */
record JobSample(List<JobSummary> jobs, boolean whole) {

    static final int MOST = 20_000;
    private static final int PER_SEARCH = 10_000;

    static JobSample read(JobAdmin admin, JobFilter filter, int most) {
        List<JobSummary> jobs = new ArrayList<>();
        for (JobFilter part : byQueue(admin, filter)) {
            Optional<String> next = Optional.empty();
            do {
                int limit = Math.min(PER_SEARCH, most + 1 - jobs.size());
                JobPage page =
                        next.map(place -> admin.search(part, place, limit)).orElseGet(() -> admin.search(part, limit));
                jobs.addAll(page.jobs());
                if (jobs.size() > most) {
                    return new JobSample(jobs.subList(0, most), false);
                }
                next = page.next();
            } while (next.isPresent());
        }
        return new JobSample(jobs, true);
    }

    /** A search of all queues reads a page of each for every page that it returns. */
    private static List<JobFilter> byQueue(JobAdmin admin, JobFilter filter) {
        return Stream.of(filter.queue(), filter.ids(), filter.key(), filter.tag(), filter.group(), filter.bulkAction())
                                .anyMatch(Optional::isPresent)
                        || filter.status().equals(Optional.of(JobStatus.PROCESSING))
                ? List.of(filter)
                : admin.queues().stream().map(filter::withQueue).toList();
    }
}
