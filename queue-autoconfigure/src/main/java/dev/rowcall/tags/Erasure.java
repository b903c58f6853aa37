package dev.rowcall.tags;

import dev.rowcall.JobOptions;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.DetailsRepository;
import dev.rowcall.job.store.ErasedJob;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.store.Transaction;
import dev.rowcall.tags.store.TagRepository;
import dev.rowcall.task.Backoff;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.springframework.util.Assert;

/** Erases all that has a tag. It keeps no state, so a call that was cut short can simply be made again. */
public record Erasure(Jobs jobs) {

    private static final int PAGE = 500;
    private static final Backoff BETWEEN_PASSES = new Backoff(Duration.ofMillis(20), 1.5, Duration.ofSeconds(1));

    /** What a pass has come to. */
    private enum Left {
        NOTHING,
        /** It has erased jobs, which may have left others. */
        PERHAPS_MORE,
        /** Jobs are still under way, or other transactions hold them. */
        UNENDED
    }

    public boolean erase(String tag, Duration timeout) {
        JobOptions.defaults().withTag(tag);
        jobs.database().encoding().check(tag);
        Assert.isTrue(
                timeout != null && !timeout.isNegative(), () -> "The timeout must be zero or more, but is " + timeout);
        Ticker ticker = jobs.engine().ticker();
        long start = ticker.nanos();
        boolean mayWait =
                jobs.database().write(tx -> tx.requireLatestReads("An erasure").isOwn());
        Left before = Left.UNENDED;
        for (int pass = 1; ; pass++) {
            Left left = pass(tag);
            boolean late = Duration.ofNanos(ticker.nanos() - start).compareTo(timeout) >= 0
                    || Thread.currentThread().isInterrupted();
            if (left == Left.NOTHING || ((late || !mayWait) && (left == Left.UNENDED || before == Left.PERHAPS_MORE))) {
                return left == Left.NOTHING;
            }
            if (left == Left.UNENDED) {
                ticker.sleep(BETWEEN_PASSES.after(pass));
            }
            before = left;
        }
    }

    /** None is erased before all have ended, since a workflow needs its children's results to undo its steps. */
    private Left pass(String tag) {
        jobs.database().write(tx -> {
            jobs.features().all().forEach(feature -> feature.erase(tx, tag));
            return true;
        });
        Left left = inPages(tag, (tx, ids) -> cancel(tx, tag, ids));
        return left == Left.PERHAPS_MORE ? inPages(tag, (tx, ids) -> eraseEnded(tx, tag, ids)) : left;
    }

    /** Each page in a transaction of its own, unless the caller has one. The work says whether it has come to all of its jobs. */
    private Left inPages(String tag, BiPredicate<Transaction, List<Long>> work) {
        Left left = Left.NOTHING;
        for (List<Long> page = page(tag, Long.MAX_VALUE);
                !page.isEmpty();
                page = page(tag, page.get(page.size() - 1))) {
            List<Long> ids = page;
            boolean all = jobs.database().write(tx -> work.test(tx, ids));
            left = all && left != Left.UNENDED ? Left.PERHAPS_MORE : Left.UNENDED;
        }
        return left;
    }

    private List<Long> page(String tag, long beforeId) {
        return jobs.database().read(tx -> new TagRepository(tx).jobs(tag, beforeId, PAGE));
    }

    private boolean cancel(Transaction tx, String tag, List<Long> ids) {
        List<Long> open = unended(tx, tag, ids);
        Set<Long> held = new JobRepository(tx).tryLock(open);
        jobs.changes().cancel(tx, open.stream().filter(id -> !held.contains(id)).toList());
        return unended(tx, tag, ids).isEmpty();
    }

    private static List<Long> unended(Transaction tx, String tag, List<Long> ids) {
        return new TagRepository(tx)
                .having(tag, ids).stream()
                        .filter(job -> !job.ended())
                        .map(ErasedJob::id)
                        .toList();
    }

    /** A job that its unfinished group has yet to count keeps its row, with nothing in it. */
    private boolean eraseEnded(Transaction tx, String tag, List<Long> ids) {
        TagRepository rows = new TagRepository(tx);
        Set<Long> held = new JobRepository(tx).tryLock(ids);
        List<ErasedJob> tagged = rows.having(tag, ids);
        if (!held.isEmpty() || !tagged.stream().allMatch(ErasedJob::ended)) {
            return false;
        }
        List<Long> erased = tagged.stream().map(ErasedJob::id).toList();
        Set<Long> gone = new HashSet<>(ids);
        gone.removeAll(new JobRepository(tx).ends(ids).keySet());
        gone.addAll(erased);
        jobs.changes().delete(tx, erased);
        rows.blank(erased);
        Set<Long> later = jobs.features()
                .all()
                .flatMap(feature -> feature.eraseCopies(tx, gone).stream())
                .collect(Collectors.toSet());
        gone.removeAll(later);
        new DetailsRepository(tx).delete(jobs.features().details(), gone);
        rows.remove(tag, ids.stream().filter(id -> !later.contains(id)).toList());
        jobs.features().all().forEach(feature -> feature.afterErasure(tx, tagged));
        return later.isEmpty();
    }
}
