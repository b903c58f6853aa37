package dev.rowcall.workflow;

import dev.rowcall.NonRetryableException;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.payload.Codec;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Why a run has ended early. It is noted before the {@link Suspension} is thrown, so a method that swallows that begins nothing more. */
final class RunEnd {

    private final Attempt attempt;
    private volatile @Nullable Outcome outcome;
    private volatile @Nullable RuntimeException failure;
    private volatile boolean mistaken;

    RunEnd(Attempt attempt) {
        this.attempt = attempt;
    }

    Suspension with(Outcome early) {
        if (!hasCome()) {
            outcome = early;
        }
        return new Suspension();
    }

    /** The attempt fails, whatever the method would have caught. */
    Suspension failing(RuntimeException error) {
        if (!hasCome()) {
            failure = error;
        }
        return new Suspension();
    }

    /** The method must not take the codec's failure for an answer, or a step for its own. */
    <T> T withCodec(Supplier<T> work) {
        try {
            return work.get();
        } catch (Codec.Failure error) {
            throw failing(error);
        }
    }

    /**
     * For a mistake in the workflow's code, as after a bad deploy. The job fails with nothing undone, so that a retry can go on once the
     * code is mended.
     */
    Suspension invalid(String why) {
        attempt.workflow().undoNothing();
        mistaken |= !hasCome();
        return failing(new NonRetryableException(why + ". Mend the workflow, then retry the job"));
    }

    /** Comes before anything is begun. The engine knows what a stop or a snooze leads to. */
    void check() {
        if (hasCome() || attempt.isStopRequested() || attempt.isSetAside()) {
            throw with(Outcome.INTERRUPTED);
        }
    }

    boolean hasCome() {
        return outcome != null || failure != null;
    }

    /** Empty if the run has not ended early. It throws the failure, if there is one. */
    Optional<Outcome> outcome() {
        RuntimeException error = failure;
        if (error != null) {
            throw error;
        }
        return Optional.ofNullable(outcome);
    }

    /** For a replay that has found all the compensations. The mistake that stopped the workflow must not keep it from being undone. */
    void overlookMistake() {
        failure = mistaken ? null : failure;
    }

    /** Lets the compensations run after a replay that has come to the end of the records, and not to a failure or a stop. */
    void endReplay() {
        outcome = null;
        check();
    }

    /** The method has gone on past the end of its run, and may have taken it for a failure. */
    void swallowed() {
        if (failure == null && !attempt.isStopRequested()) {
            outcome = null;
            invalid(
                    "The method has caught the Error with which a call of the Workflow ends a run, as catch (Throwable) and Kotlin's"
                            + " runCatching do. Catch Exception, or throw the Error again");
        }
    }
}
