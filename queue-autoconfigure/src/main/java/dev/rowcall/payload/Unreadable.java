package dev.rowcall.payload;

import dev.rowcall.task.Errors;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.exc.MismatchedInputException;

/** Says where and why JSON cannot be read. Jackson's own messages quote the values, which would then be in logs and on pages. */
final class Unreadable {

    private Unreadable() {}

    static String describe(JacksonException error) {
        String place = error.getPath().stream().map(Unreadable::step).collect(Collectors.joining());
        return (place.isEmpty() ? "" : "at $" + place + ", ") + reason(error);
    }

    /** A map's keys are values too. */
    private static String step(JacksonException.Reference step) {
        if (step.getPropertyName() == null) {
            return "[" + step.getIndex() + "]";
        }
        return step.from() instanceof Map ? ".*" : "." + step.getPropertyName();
    }

    private static String reason(JacksonException error) {
        if (error instanceof RenamedProperties.Found || error instanceof InvalidDefinitionException) {
            return error.getOriginalMessage();
        }
        if (error instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            return "the value does not fit " + mismatch.getTargetType().getName();
        }
        if (error instanceof StreamReadException && error.getLocation() != null) {
            return "the JSON is broken or has a number out of range, near character "
                    + error.getLocation().getCharOffset();
        }
        return "the value was refused with a " + Errors.root(error).getClass().getName();
    }
}
