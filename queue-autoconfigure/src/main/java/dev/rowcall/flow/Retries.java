package dev.rowcall.flow;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.store.DebounceKeys;
import dev.rowcall.store.EndedJob;
import dev.rowcall.store.GroupRepository;
import dev.rowcall.store.JobRepository;
import dev.rowcall.store.JobStatusRepository;
import dev.rowcall.store.OrderKeyRepository;
import dev.rowcall.store.Place;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.UniqueJobRepository;
import dev.rowcall.store.WaitRepository;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.EmptyResultDataAccessException;

/** Gives an ended job all its attempts again, as far as its keys and its group allow. */
final class Retries {

    private final Consumer<Hint> announcer;

    Retries(Consumer<Hint> announcer) {
        this.announcer = announcer;
    }

    boolean retry(Transaction tx, long id) {
        EndedJob job = new JobRepository(tx).lockIfEnded(id).orElse(null);
        if (job == null || isSuperseded(tx, id, job.linked())) {
            return false;
        }
        try {
            // The savepoint gives the turn back, and keeps a taken unique key from ending the caller's transaction.
            tx.allOrNothing(() -> revive(tx, id, job));
        } catch (EmptyResultDataAccessException | DuplicateKeyException changedOrTaken) {
            return false;
        }
        tx.announceAfterCommit(new JobRepository(tx).hints(List.of(id)), announcer);
        return true;
    }

    /** Returns how many it changed. Those with no key, no steps and no group ahead of them take one statement between them. */
    int retryAll(Transaction tx, List<Long> ids) {
        Set<Long> linked = new JobRepository(tx).notPlain(ids);
        List<Long> plain = ids.stream().filter(id -> !linked.contains(id)).toList();
        int revived = new JobStatusRepository(tx).reviveIfEnded(plain, Place.READY);
        tx.announceAfterCommit(new JobRepository(tx).hints(plain), announcer);
        return revived
                + (int) ids.stream()
                        .filter(id -> linked.contains(id) && retry(tx, id))
                        .count();
    }

    /** A debounced job that ran after a later one would write the older payload last. */
    private static boolean isSuperseded(Transaction tx, long id, LinkedJob job) {
        return job.orderKey() != null
                && DebounceKeys.isOne(job.orderKey())
                && new OrderKeyRepository(tx).hasJobAfter(id, job.queue(), job.orderKey());
    }

    private static boolean revive(Transaction tx, long id, EndedJob job) {
        Place place = OrderKeys.rejoin(
                tx,
                job,
                new GroupRepository(tx).lockIfOpenBefore(id) ? new Place(Place.WaitReason.GROUP, null) : Place.READY);
        UniqueJobRepository.of(tx).takeUniqueKeyAgain(id);
        if ((job.stage() != Stage.NEW && !new WaitRepository(tx).prepareRetry(id))
                || new JobStatusRepository(tx).reviveIfEnded(List.of(id), place) == 0) {
            throw new EmptyResultDataAccessException("Job " + id + " cannot be retried any more", 1);
        }
        return true;
    }
}
