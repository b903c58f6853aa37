package dev.rowcall.console;

import dev.rowcall.JobInfo;
import dev.rowcall.UntakenSignal;
import dev.rowcall.inspect.Diagnostics;
import dev.rowcall.payload.Codec;
import dev.rowcall.task.Errors;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A job's values for its page, which also opens while they cannot be decoded. */
final class StoredValues {
    record Value(String title, String text) {}

    private StoredValues() {}

    static List<Value> of(JobInfo job, Diagnostics diagnostics) {
        return Stream.of(
                        read("State", job::state),
                        read("Checkpoint", () -> diagnostics.checkpoint(job.id())),
                        read("Result", job::result),
                        read("Payload", () -> Optional.of(job.payload())))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Value> read(String title, Supplier<Optional<String>> value) {
        return decoded(value).map(text -> new Value(title, text));
    }

    /** An untaken signal. */
    record Line(UntakenSignal signal) {
        Optional<String> text() {
            return decoded(() -> Optional.of(signal.payload()));
        }
    }

    static List<Line> signalsOf(JobInfo job) {
        return job.untakenSignals().stream().map(Line::new).toList();
    }

    private static Optional<String> decoded(Supplier<Optional<String>> value) {
        try {
            return value.get();
        } catch (Codec.Failure error) {
            return Optional.of("It cannot be shown. " + Errors.words(error));
        }
    }
}
