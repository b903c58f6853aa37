package dev.rowcall.task;

import java.io.StringWriter;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads exceptions for logs, health and the error column. */
public final class Errors {

    private static final int STORED_LENGTH = 8_000;
    private static final int SUMMARY_LENGTH = 500;
    private static final int DEEPEST_CAUSE = 20;

    private Errors() {}

    /** The exception and its causes, outermost first. */
    public static Stream<Throwable> chain(Throwable error) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause).limit(DEEPEST_CAUSE);
    }

    public static Throwable root(Throwable error) {
        return chain(error).reduce(error, (outer, inner) -> inner);
    }

    /** Whether the database caused it, with one of these SQLSTATEs. */
    public static boolean hasSqlState(Throwable error, Pattern states) {
        return chain(error)
                .anyMatch(cause -> cause instanceof SQLException sql
                        && states.matcher(String.valueOf(sql.getSQLState())).matches());
    }

    /** One line that names the innermost cause. */
    public static String summary(Throwable error) {
        return cut(root(error).toString(), SUMMARY_LENGTH)
                .replaceAll("\\s*\\R\\s*", " ")
                .strip();
    }

    /** The innermost cause's message in one line, which for a server's refusal is the server's own words. */
    public static String words(Throwable error) {
        return summary(error).replaceFirst("^[\\w.$]+: ", "");
    }

    /** The exceptions in a stored text, in one line and without the stack trace. */
    public static String withoutTrace(String stored) {
        return stored.lines().takeWhile(line -> !line.startsWith("\tat ")).collect(Collectors.joining(" "));
    }

    /** The text to store: short enough, and without NUL, which PostgreSQL refuses. */
    public static String forStorage(Throwable error) {
        StringWriter text = new StringWriter();
        try {
            // The causes come before the frames, so that the cut never takes the reason.
            chain(error)
                    .forEach(link -> text.append(link == error ? "" : "Caused by: ")
                            .append(cut(link.toString(), STORED_LENGTH / 4))
                            .append('\n'));
            for (StackTraceElement frame : root(error).getStackTrace()) {
                text.append("\tat ").append(frame.toString()).append('\n');
            }
        } catch (RuntimeException unprintable) {
            text.append(error.getClass().getName());
        }
        return cut(text.toString()).replace('\0', '\uFFFD');
    }

    /** To the length that can be stored. */
    public static String cut(String text) {
        return cut(text, STORED_LENGTH);
    }

    private static String cut(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length);
    }
}
