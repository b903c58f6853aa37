package dev.rowcall.workflow;

import dev.rowcall.StepInfo;
import dev.rowcall.job.Values;
import dev.rowcall.workflow.store.Step;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sees to it that a workflow gets each value as its step has returned it, on the first run and on every replay. */
record StepValues(Values values, Records records, RunEnd end, String queue) {

    /** Comes before the step's work. */
    void checkType(Step step, Type type) {
        if (values.payloads().isAbstract(type)) {
            throw end.invalid(
                    "The step '%s' was not run, because no value can be read as %s. Declare a class, or give that type @JsonTypeInfo"
                            .formatted(step.name(), type.getTypeName()));
        }
    }

    /**
     * The step's record once it has returned the value. If the value would come back as another, the record says so: the work has been
     * done, and must not be done again after the type has been mended.
     */
    Step done(Step step, @Nullable Object returned, Type type, Instant at) {
        Object value = returned instanceof Optional<?> optional ? optional.orElse(null) : returned;
        String json =
                end.withCodec(() -> values.writeReturned("value of the step '" + step.name() + "'", queue, value));
        Optional<String> change = value == null || json == null
                ? Optional.empty()
                : end.withCodec(() -> values.payloads().whyNotEqual(value, json, type));
        return step.attempted(change.map(why -> refusal(step, type) + why).orElse(null))
                .ended(StepInfo.State.DONE, at, json);
    }

    void refuseIfChanged(Step step, Type type) {
        step.error().filter(error -> error.startsWith(refusal(step, type))).ifPresent(error -> {
            throw end.invalid(error);
        });
    }

    /** Null if there is none. The API does not declare that, since work that returns a value never sees it. */
    @SuppressWarnings({"NullAway", "TypeParameterUnusedInFormals"})
    <T> T of(Optional<Step> record, Type type) {
        record.ifPresent(step -> refuseIfChanged(step, type));
        String json = record.map(records::valueOf)
                .map(stored -> end.withCodec(() -> values.decode(stored)))
                .orElse(null);
        return json == null
                ? null
                : values.read(
                        json,
                        type,
                        why -> end.invalid(
                                "The recorded value of '" + record.orElseThrow().name() + "' " + why));
    }

    private static String refusal(Step step, Type type) {
        return "The value of the step '%s' would not come back as it is, if it is read as %s. "
                .formatted(step.name(), type.getTypeName());
    }
}
