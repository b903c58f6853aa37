package dev.rowcall.benchmarks.claimers;

import dev.rowcall.engine.EngineSettings;
import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.ClaimedRow;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.QueueTable;
import dev.rowcall.store.queue.TableStore;
import dev.rowcall.task.Errors;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * One of the competing claimers, and the SQL that the classic ways share.
 *
 * @param number from 0
 * @param workers those of all claimers together
 * @param conflicts counts each try that lost to another claimer
 */
record Seat(
        int number,
        int claimers,
        int workers,
        Database database,
        TableStore store,
        EngineSettings settings,
        LongAdder conflicts) {
    static final String DUE =
            " from rowcall_job where queue = 'work' and partition_key is null and priority = 0 and status = 'READY' and run_at <= now() ";
    static final String IN_ORDER = " order by partition_key, run_at, id ";

    /** A serialization failure, a deadlock, or a lock that NOWAIT did not get. */
    private static final Pattern CONFLICT = Pattern.compile("40001|40P01|55P03");

    private static final String TAKE = """
            with taken as (
                update rowcall_job set status = 'PROCESSING', status_date = now(), claimed_at = now(), lease_id = ?,
                    processed_by = ?, attempts = attempts + 1
                where %s returning id, run_at, attempts, recoveries, crashes, payload
            ), lease as (
                insert into rowcall_lease select ?, 'work', ?, now() + ? * interval '1 millisecond' from taken limit 1
            )
            select * from taken
            """;

    /** Puts the rows that meet the condition under the request's lease. */
    List<ClaimedRow> take(Transaction tx, ClaimRequest request, String condition, Object... arguments) {
        List<Object> all = new ArrayList<>(List.of(request.leaseId(), settings.node()));
        all.addAll(List.of(arguments));
        all.addAll(List.of(request.leaseId(), settings.node(), settings.lease().toMillis()));
        QueueTable.OpenLane lane = store.table().open(tx, request.queue(), 0).orElseThrow();
        return tx.sql()
                .query(
                        TAKE.formatted(condition),
                        row -> new ClaimedRow(
                                row.number(1),
                                Lane.of(0),
                                row.time(2),
                                row.time(2),
                                row.integer(3),
                                row.integer(4),
                                row.integer(5),
                                lane.contents()
                                        .apply(
                                                row.number(1),
                                                Arrays.asList(
                                                        row.text(6),
                                                        null,
                                                        null,
                                                        null,
                                                        null,
                                                        null,
                                                        0,
                                                        null,
                                                        null,
                                                        null,
                                                        Instant.EPOCH))),
                        all.toArray());
    }

    /** Takes the first due rows, with nothing to keep another claimer off them. */
    List<ClaimedRow> takeFirst(Transaction tx, ClaimRequest request, String condition) {
        return take(
                tx, request, "id = any(array(select id" + DUE + condition + IN_ORDER + "limit ?))", request.limit());
    }

    /** Empty if the transaction lost to another. */
    Optional<List<ClaimedRow>> serializable(Function<Transaction, List<ClaimedRow>> work) {
        return unlessConflict(() -> database.inOwnTransaction(tx -> {
            tx.sql().execute("set transaction isolation level serializable");
            database.dialect().tune(tx.sql(), database.timeout(), null);
            return work.apply(tx);
        }));
    }

    <T> Optional<T> unlessConflict(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (RuntimeException error) {
            if (!Errors.hasSqlState(error, CONFLICT)) {
                throw error;
            }
            conflicts.increment();
            return Optional.empty();
        }
    }

    /** With no rows, the engine waits for its next poll. */
    static Claim claimOf(ClaimRequest request, List<ClaimedRow> rows) {
        return rows.isEmpty()
                ? Claim.nothing(List.of())
                : Claim.nothing(request.cursors()).taking(Instant.now(), rows);
    }

    static Claim retrySoon(ClaimRequest request) {
        return Claim.nothing(request.cursors())
                .pausingAtLeast(Duration.ofNanos(ThreadLocalRandom.current().nextLong(5_000_000)));
    }
}
