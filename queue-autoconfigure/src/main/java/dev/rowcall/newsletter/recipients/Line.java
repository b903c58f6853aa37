package dev.rowcall.newsletter.recipients;

import java.util.List;
import java.util.stream.IntStream;

/** A row of a recipient file, with its cells trimmed, and the line that it begins on. */
record Line(long number, List<String> cells) {

    boolean isEmpty() {
        return cells.stream().allMatch(String::isEmpty);
    }

    List<Integer> addressColumns() {
        return IntStream.range(0, cells.size())
                .filter(column -> Mailbox.split(cells.get(column)).problem().isEmpty())
                .boxed()
                .toList();
    }
}
