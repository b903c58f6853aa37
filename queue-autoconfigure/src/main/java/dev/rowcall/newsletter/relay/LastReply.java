package dev.rowcall.newsletter.relay;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the relay last said of a recipient, and what has been made of that. */
public record LastReply(Standing standing, String reply) {

    public static final LastReply NONE = new LastReply(Standing.CLEAR, "");

    /** Addresses, ids and times, which differ between two replies that say the same. */
    private static final Pattern PARTICULARS =
            Pattern.compile("(?<=\\s)(?![245]\\.\\d+\\.\\d+\\s)[^\\s@\\d]*+[@\\d]\\S*");

    /** Reads a row's {@code last_error}. The engine stores a deferral as it does any exception, under its class name. */
    public static LastReply stored(@Nullable String lastError) {
        if (lastError == null) {
            return NONE;
        }
        String line = lastError.lines().findFirst().orElse("").replace(RefusalException.class.getName() + ": ", "");
        return Stream.of(Standing.values())
                .filter(standing -> standing != Standing.CLEAR && line.startsWith(standing.describe("")))
                .map(standing -> new LastReply(
                        standing, line.substring(standing.describe("").length())))
                .findFirst()
                .orElse(NONE);
    }

    public String text() {
        return standing.describe(reply);
    }

    /** Equal for replies that say the same, in whatever language. */
    static String gist(String reply) {
        return PARTICULARS.matcher(reply).replaceAll("");
    }
}
