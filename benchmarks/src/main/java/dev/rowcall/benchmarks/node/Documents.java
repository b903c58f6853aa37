package dev.rowcall.benchmarks.node;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes payloads of a size: orders whose lines have random codes, prices and words, and so compress to about half. */
final class Documents {

    private static final int BYTES_PER_LINE = 128;
    private static final int LARGE = 1_000_000;

    private final Random random = new Random(1);
    private final List<String> words = Stream.generate(() -> Long.toString(random.nextLong(1L << 31, 1L << 36), 36))
            .limit(200)
            .toList();
    private int bytes;
    private int largeEvery;

    /** One in so many is close to the limit of 1 MiB; none for zero. */
    void resize(int usualBytes, int oneLargeIn) {
        bytes = usualBytes;
        largeEvery = oneLargeIn;
    }

    Task task(int number, int millis) {
        int size = largeEvery > 0 && number % largeEvery == 0 ? LARGE : bytes;
        return new Task(
                number,
                millis,
                size == 0
                        ? null
                        : Stream.generate(this::line)
                                .limit(size / BYTES_PER_LINE)
                                .toList());
    }

    private Task.Line line() {
        return new Task.Line(
                Long.toHexString(random.nextLong(1L << 44, 1L << 48)),
                random.ints(8, 0, words.size()).mapToObj(words::get).collect(Collectors.joining(" ")),
                random.nextInt(1, 10),
                random.nextLong(1_000, 100_000));
    }
}
