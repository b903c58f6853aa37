package dev.rowcall;

/**
 * Says that a step of a {@link Workflow} has failed for good. Unless the workflow catches it, the workflow fails too. It is made from
 * the step's record, the same in every run, and so has the step's exception only as text.
 */
public class StepFailedException extends NonRetryableException {

    private static final long serialVersionUID = 1L;

    private final String step;

    public StepFailedException(String step, String error) {
        super("The step '" + step + "' failed: " + error);
        this.step = step;
    }

    public String step() {
        return step;
    }
}
