package dev.rowcall.store.jdbc;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that a write would meet, so that none is aimed at a row that is absent. On InnoDB that would lock the gap where the
 * row would be. Writes there also reach rows that are newer than the caller's snapshot, which only another connection can read without
 * a lock.
 */
public final class LatestRows {

    private final Sql sql;
    private final @Nullable OtherConnection other;

    /** It needs no other connection where this one reads all that it can write. */
    LatestRows(Sql sql, @Nullable OtherConnection other) {
        this.sql = sql;
        this.other = other;
    }

    public <T> Optional<T> first(String query, Sql.RowReader<T> reader, @Nullable Object... arguments) {
        return sql.first(query, reader, arguments)
                .or(() -> committed(on -> on.first(query, reader, arguments)).flatMap(row -> row));
    }

    public boolean exists(String query, @Nullable Object... arguments) {
        return first(query, row -> true, arguments).isPresent();
    }

    /** Whether a row meets a condition that it can cease to meet: both here and where it is committed, as far as each has the row. */
    public boolean holds(String meeting, String existing, @Nullable Object... arguments) {
        Function<Sql, Optional<Boolean>> look =
                on -> on.exists(meeting, arguments) ? Optional.of(true) : on.first(existing, row -> false, arguments);
        List<Boolean> seen = Stream.of(look.apply(sql), committed(look).flatMap(row -> row))
                .flatMap(Optional::stream)
                .toList();
        return !seen.isEmpty() && !seen.contains(false);
    }

    public List<Long> numbers(String query, @Nullable Object... arguments) {
        return Stream.concat(
                        sql.numbers(query, arguments).stream(),
                        committed(on -> on.numbers(query, arguments)).orElse(List.of()).stream())
                .distinct()
                .toList();
    }

    /** Deletes the row that a text such as {@code from a where b = ?} names, and returns whether there was one. */
    public boolean delete(String fromWhere, @Nullable Object... arguments) {
        return exists("select 1 " + fromWhere, arguments) && sql.update("delete " + fromWhere, arguments) == 1;
    }

    /** What the query reads on the other connection, if one is needed. */
    public <T> Optional<T> committed(Function<Sql, T> query) {
        return other == null ? Optional.empty() : Optional.of(other.read(query));
    }

    /** A connection that is in no transaction of the application. */
    public interface OtherConnection {
        <T> T read(Function<Sql, T> query);
    }
}
