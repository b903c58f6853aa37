package dev.rowcall.store.postgresql;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import dev.rowcall.store.jdbc.Schema;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A payload on the channel {@code rowcall}. The first line names the sender and, after a space, the {@linkplain #address schema}. Each further line is a hint: queue, lane,
 * run time in microseconds since 1970, id, and milliseconds until it is due. A "p" follows for a job in a partition. The receiver looks its name up, since any role may listen. {@code rowcall_enqueue} writes it too.
 */
record Notification(String sender, String address, List<Hint> hints, List<Long> inPartitions) {

    static final String CHANNEL = "rowcall";

    /** A line has at most 150 bytes, and PostgreSQL takes a payload of up to 8,000. */
    static final int MAX_HINTS = 50;

    private static final Pattern HINT =
            Pattern.compile("(\\S+) (-?\\d{1,18}) (-?\\d{1,18}) (\\d{1,18}) (-?\\d{1,18})(.*)");

    /** Passes over lines that it does not know, which a later version or another program may send. */
    static Notification parse(String payload) {
        List<String> lines = payload.lines().toList();
        List<Hint> hints = new ArrayList<>();
        List<Long> inPartitions = new ArrayList<>();
        lines.stream().skip(1).map(HINT::matcher).filter(Matcher::matches).forEach(line -> {
            if (line.group(6).startsWith(" p")) {
                inPartitions.add(Long.valueOf(line.group(4)));
            } else {
                hints.add(hint(line));
            }
        });
        String[] heading = (lines.isEmpty() ? "" : lines.get(0)).split(" ", 2);
        return new Notification(heading[0], heading.length == 2 ? heading[1] : "", hints, inPartitions);
    }

    /** Its name in hexadecimal UTF-8, since that may have any character. */
    static String address(Schema schema) {
        return HexFormat.of().formatHex(schema.name().getBytes(StandardCharsets.UTF_8));
    }

    static String heading(String sender, String address) {
        return sender + " " + address;
    }

    static String payload(String heading, List<Hint> hints) {
        StringBuilder payload = new StringBuilder(heading);
        for (Hint hint : hints) {
            Instant runAt = hint.from().runAt();
            payload.append('\n').append(hint.queue());
            payload.append(' ').append(hint.lane().number());
            payload.append(' ').append(runAt.getEpochSecond() * 1_000_000 + runAt.getNano() / 1_000);
            payload.append(' ').append(hint.from().id());
            payload.append(' ').append(hint.isDue() ? 0 : hint.dueIn().toMillis() + 1);
            payload.append(hint.lane().partition() == null ? "" : " p");
        }
        return payload.toString();
    }

    private static Hint hint(Matcher line) {
        Instant runAt = Instant.EPOCH.plus(Long.parseLong(line.group(3)), ChronoUnit.MICROS);
        return new Hint(
                line.group(1),
                Lane.of(Long.parseLong(line.group(2))),
                new Position(runAt, Long.parseLong(line.group(4))),
                Duration.ofMillis(Long.parseLong(line.group(5))));
    }
}
