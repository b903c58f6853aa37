package dev.rowcall.workflow;

/** Ends a workflow's run from within its method. It is an Error, so that the application's {@code catch} blocks let it pass. */
final class Suspension extends Error {

    private static final long serialVersionUID = 1L;

    Suspension() {
        super("The workflow's run ends here, and Rowcall goes on with it later. Do not catch this", null, false, false);
    }
}
