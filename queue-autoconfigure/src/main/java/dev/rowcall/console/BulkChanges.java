package dev.rowcall.console;

import dev.rowcall.JobStatus;
import dev.rowcall.inspect.JobSearch;
import dev.rowcall.store.Database;
import dev.rowcall.store.JobLine;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Changes many jobs, on a thread of its own. It goes by rising id, which keeps retried jobs of one
 * order key in order, and commits each job alone, so that it cannot deadlock with the application.
 */
public final class BulkChanges implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(BulkChanges.class);

    private static final int PAGE = 5_000;
    private static final int PATIENCE_SECONDS = 2;

    private final Database database;
    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(new CustomizableThreadFactory("rowcall-console-"));

    public BulkChanges(Database database) {
        this.database = database;
    }

    /** Returns how many were changed, or nothing if it is still at work after a moment. */
    Optional<Long> apply(long[] ids, LongPredicate change) {
        CompletableFuture<Optional<Long>> changed = CompletableFuture.supplyAsync(
                        () -> Optional.of(LongStream.of(ids)
                                .takeWhile(id -> !thread.isShutdown())
                                .filter(change)
                                .count()),
                        thread)
                .whenComplete((count, error) -> log.atLevel(error == null ? Level.INFO : Level.WARN)
                        .setCause(error)
                        .log(
                                "The console's change of {} jobs has ended: {}",
                                ids.length,
                                error == null ? count.orElseThrow() + " changed" : "it failed"));
        try {
            return changed.copy()
                    .completeOnTimeout(Optional.empty(), PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
    }

    @Override
    public void close() {
        thread.shutdown();
    }

    /** The jobs in one of these statuses that the search finds now, by rising id. */
    long[] find(JobSearch search, Set<JobStatus> statuses) {
        // Reading takes a while, and what is enqueued meanwhile was not asked for.
        long newest = database.inEngineTransaction(tx -> tx.jobSearch().newestId());
        LongStream.Builder ids = LongStream.builder();
        JobLine.Place after = null;
        for (int found = 0; found < JobIds.MOST; found += PAGE) {
            JobLine.Place from = after;
            List<JobLine> page = database.inEngineTransaction(tx -> search.page(tx, from, PAGE));
            page.stream()
                    .filter(job -> job.id() <= newest && statuses.contains(job.status()))
                    .forEach(job -> ids.add(job.id()));
            if (page.size() < PAGE) {
                break;
            }
            after = page.get(PAGE - 1).place();
        }
        return ids.build().sorted().distinct().toArray();
    }
}
