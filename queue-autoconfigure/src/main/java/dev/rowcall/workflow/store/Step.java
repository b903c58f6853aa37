package dev.rowcall.workflow.store;

import dev.rowcall.StepInfo;
import dev.rowcall.task.Errors;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code rowcall_step}.
 *
 * @param occurrence counts the waits of one name, from 1
 * @param place counts a workflow's records
 * @param json its value, unless it has none or that was too large to be read with the rest
 * @param bytes the size of its value, and 0 for none
 * @param redo whether a retry of the job is to begin it anew
 * @param errorTypes for one that has failed for good, the classes of its exception and that one's causes
 */
public record Step(
        String name,
        int occurrence,
        int place,
        Kind kind,
        State state,
        int attempts,
        Instant startedAt,
        Optional<Instant> dueAt,
        Optional<Instant> endedAt,
        Optional<Long> childId,
        Optional<String> error,
        @Nullable String json,
        int bytes,
        boolean redo,
        List<String> errorTypes,
        Optional<String> winner)
        implements StepInfo {
    private static final int LONGEST_ERROR = 2_000;
    private static final int MOST_ERROR_TYPES = 50;

    /** Tells a workflow's records apart. */
    public record Key(String name, int occurrence) {
        /** Written out, since a replay spends much of its time here, and the generated ones are slow until they are fully compiled. */
        @Override
        public int hashCode() {
            return 31 * Objects.hashCode(name) + occurrence;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && occurrence == key.occurrence && Objects.equals(name, key.name);
        }
    }

    public static Step begun(Key key, int place, Kind kind, Instant at) {
        return new Step(
                key.name(),
                key.occurrence(),
                place,
                kind,
                kind == Kind.COMPENSATION ? State.REGISTERED : State.WAITING,
                0,
                at,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                null,
                0,
                false,
                List.of(),
                Optional.empty());
    }

    public Key key() {
        return new Key(name, occurrence);
    }

    public boolean hasEnded() {
        return endedAt.isPresent();
    }

    public Step dueAt(Instant time) {
        return with(State.WAITING, attempts, Optional.of(time), endedAt, childId, error, json, bytes);
    }

    public Step withChild(long id) {
        return with(state, attempts, dueAt, endedAt, Optional.of(id), error, json, bytes);
    }

    /** After one more attempt, which may have failed. */
    public Step attempted(@Nullable String failure) {
        Optional<String> latest = Optional.ofNullable(failure)
                .map(text -> text.substring(0, Math.min(text.length(), LONGEST_ERROR)))
                .or(() -> error);
        return with(state, attempts + 1, dueAt, endedAt, childId, latest, json, bytes);
    }

    public Step ended(State end, Instant at, @Nullable String value) {
        int size = value == null ? 0 : value.getBytes(StandardCharsets.UTF_8).length;
        return with(end, attempts, dueAt, Optional.of(at), childId, error, value, size);
    }

    /** For good. */
    public Step failed(Instant at, Throwable cause) {
        List<String> types = Errors.chain(cause)
                .flatMap(link ->
                        Stream.<Class<?>>iterate(link.getClass(), type -> type != Object.class, Class::getSuperclass))
                .map(Class::getName)
                .distinct()
                .limit(MOST_ERROR_TYPES)
                .toList();
        return ended(State.FAILED, at, null).with(redo, types, winner);
    }

    /** For a race. */
    public Step wonBy(String first, Instant at, @Nullable String value) {
        return ended(State.DONE, at, value).with(redo, errorTypes, Optional.of(first));
    }

    public Step toRedo() {
        return with(true, errorTypes, winner);
    }

    private Step with(boolean redo, List<String> errorTypes, Optional<String> winner) {
        return new Step(
                name,
                occurrence,
                place,
                kind,
                state,
                attempts,
                startedAt,
                dueAt,
                endedAt,
                childId,
                error,
                json,
                bytes,
                redo,
                errorTypes,
                winner);
    }

    private Step with(
            State state,
            int attempts,
            Optional<Instant> dueAt,
            Optional<Instant> endedAt,
            Optional<Long> childId,
            Optional<String> error,
            @Nullable String json,
            int bytes) {
        return new Step(
                name,
                occurrence,
                place,
                kind,
                state,
                attempts,
                startedAt,
                dueAt,
                endedAt,
                childId,
                error,
                json,
                bytes,
                redo,
                errorTypes,
                winner);
    }
}
