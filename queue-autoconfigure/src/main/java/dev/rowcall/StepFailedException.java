package dev.rowcall;

import java.util.List;

/**
 * Says that a step of a {@link Workflow} has failed for good. Unless the workflow catches it, the workflow fails too. It is made from
 * the step's record, the same in every run, and so has no cause: ask it with {@link #is}.
 */
public class StepFailedException extends NonRetryableException {
    private static final long serialVersionUID = 1L;

    private final String step;
    private final String[] types;

    public StepFailedException(String step, String error) {
        this(step, error, List.of());
    }

    /** The types are the names of the classes that {@link #is} says yes to. */
    public StepFailedException(String step, String error, List<String> types) {
        super("The step '" + step + "' failed: " + error);
        this.step = step;
        this.types = types.toArray(String[]::new);
    }

    public String step() {
        return step;
    }

    /** Whether the exception of the step's last attempt, or one of its causes, was of this class or a subclass. The record has their names. */
    public boolean is(Class<? extends Throwable> type) {
        return List.of(types).contains(type.getName());
    }
}
