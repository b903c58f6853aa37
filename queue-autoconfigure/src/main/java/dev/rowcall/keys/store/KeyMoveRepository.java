package dev.rowcall.keys.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.util.List;
import java.util.stream.Stream;

/** Gives the order keys of one queue to another. */
public final class KeyMoveRepository extends Repository {

    /** A key that is in the old queue by then has been made anew, for jobs that were enqueued meanwhile. */
    private static final String MAY_MOVE =
            "(turn is null or order_key not in (select k.order_key from {rowcall_order_key} k where k.queue = ?))";

    private static final String IN_BOTH =
            "select k.order_key from {rowcall_order_key} k join {rowcall_order_key} o on o.order_key = k.order_key where k.queue = ? and o.queue = ?";

    public KeyMoveRepository(Transaction tx) {
        super(tx);
    }

    /** Returns the condition for the jobs that may follow them. */
    public String moveOrderKeys(String from, String to) {
        OrderKeyRepository keys = new OrderKeyRepository(tx);
        List<String> shared = sql.strings(IN_BOTH, from, to);
        Stream.of(from, to)
                .forEach(queue -> keys.forgetIfEmpty(keys.lines(queue, shared).stream()
                        .map(OrderKeyRepository.Line::id)
                        .toList()));
        sql.strings(IN_BOTH + " limit 1", from, to).forEach(key -> {
            throw new IllegalStateException(
                    "Nothing was moved, because both queues have jobs in line for the order key '%s'. Try again once those of one have ended"
                            .formatted(key));
        });
        sql.update("update {rowcall_order_key} set queue = ? where queue = ?", to, from);
        return MAY_MOVE;
    }
}
