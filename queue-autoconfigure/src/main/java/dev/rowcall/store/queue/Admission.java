package dev.rowcall.store.queue;

import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.util.function.IntFunction;

/** Has a say in how many rows a claim may take. It runs in the claim's transaction, before any row is read. */
public interface Admission {

    Allowance admit(Transaction tx, String queue, int wanted);

    /**
     * How many rows this claim may take.
     *
     * @param afterClaim is told how many were taken, and returns how long the next claim should wait. An outcome of the queue on this node ends that wait
     */
    record Allowance(int rows, IntFunction<Duration> afterClaim) {

        public static Allowance of(int rows) {
            return new Allowance(rows, taken -> Duration.ZERO);
        }

        public static Allowance noneFor(Duration time) {
            return new Allowance(0, taken -> time);
        }
    }
}
