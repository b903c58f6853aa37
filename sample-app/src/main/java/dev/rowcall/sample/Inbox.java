package dev.rowcall.sample;

import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Counts the mails that arrive, and keeps the latest in memory. */
final class Inbox {

    private static final int KEPT = 100;

    private final NavigableMap<Long, Mail> latest = new TreeMap<>();
    private long count;

    synchronized void add(String recipient, byte[] source) {
        count++;
        latest.put(count, new Mail(count, recipient, source));
        latest.remove(count - KEPT);
    }

    synchronized long count() {
        return count;
    }

    synchronized List<Mail> latest() {
        return List.copyOf(latest.descendingMap().values());
    }

    synchronized Optional<Mail> find(long number) {
        return Optional.ofNullable(latest.get(number));
    }
}
