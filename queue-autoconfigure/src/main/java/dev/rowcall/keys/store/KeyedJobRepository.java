package dev.rowcall.keys.store;

import dev.rowcall.job.store.EnqueueRepository;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds jobs by their unique keys, and lets a later request take a key over. */
public final class KeyedJobRepository extends Repository {

    private static final String REPLACE = """
            update {rowcall_job by id} set payload = ?, headers = ?, trace = ?, run_at = ?
            where id = ? and concat(status, '') in ('WAITING', 'READY') and processed_by is null and stage is null and not key_released
            """;

    /** The jobs of one key. The ids of those that have not ended rise. */
    public record Found(List<Long> unfinished, Optional<Long> latest) {

        /** The one that a caller means. */
        public Optional<Long> first() {
            return unfinished.isEmpty() ? latest : Optional.of(unfinished.get(unfinished.size() - 1));
        }
    }

    public KeyedJobRepository(Transaction tx) {
        super(tx);
    }

    /** With those that have taken the requests for one that claims had to pass over. */
    public Found withKey(String queue, String key) {
        Optional<Long> latest = new JobRepository(tx).latestWithKey(queue, key);
        if (latest.isEmpty()) {
            return new Found(List.of(), latest);
        }
        Found later = withKey(queue, UniqueJobRepository.keyAfter(latest.get()));
        return new Found(
                Stream.concat(new JobRepository(tx).unfinishedWithKey(queue, key).stream(), later.unfinished().stream())
                        .sorted()
                        .toList(),
                later.latest().or(() -> latest));
    }

    /** Gives a job what the request has. Returns false if it has been claimed before, or has lost its key. */
    public boolean replaceIfUnstarted(long id, NewJob request, EnqueueRepository.Origin origin) {
        return sql.update(
                        REPLACE,
                        request.payload(),
                        Sql.text(request.headers()),
                        Sql.text(origin.trace()),
                        request.runAt(sql.now()),
                        id)
                == 1;
    }

    /** It also locks the job. Returns false if it has ended, or another request was first. */
    public boolean releaseKey(long id) {
        return sql.update(
                        "update {rowcall_job by id} set key_released = true where id = ? and not key_released"
                                + JobRepository.UNFINISHED,
                        id)
                == 1;
    }

    /** For a job that this transaction has changed. */
    public boolean isClaimed(long id) {
        return sql.exists("select 1 from {rowcall_job by id} where id = ? and concat(status, '') = 'PROCESSING'", id);
    }
}
