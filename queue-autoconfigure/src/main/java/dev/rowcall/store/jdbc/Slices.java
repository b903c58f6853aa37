package dev.rowcall.store.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Cuts a list of rows into the parts that one statement each can carry. */
public final class Slices {
    private Slices() {}

    public static <T> List<List<T>> of(List<T> rows, int mostRows) {
        return of(rows, mostRows, Integer.MAX_VALUE, row -> 0);
    }

    /** A slice ends with the row that reaches either bound. */
    public static <T> List<List<T>> of(List<T> rows, int mostRows, int mostCharacters, ToIntFunction<T> characters) {
        List<List<T>> slices = new ArrayList<>();
        for (int from = 0, to = 0; from < rows.size(); from = to) {
            for (int size = 0; to < rows.size() && to - from < mostRows && size < mostCharacters; to++) {
                size += characters.applyAsInt(rows.get(to));
            }
            slices.add(rows.subList(from, to));
        }
        return slices;
    }
}
