package dev.rowcall.store.jdbc;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The characters that the database can store. A statement with any other would end its whole transaction.
 *
 * @param charset null if Java does not know it
 */
public record Encoding(String name, @Nullable Charset charset) {
    public static final Encoding UNICODE = new Encoding("UTF8", StandardCharsets.UTF_8);

    public static final Encoding ASCII = new Encoding("ASCII", StandardCharsets.US_ASCII);

    private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}");

    /** Throws {@link IllegalArgumentException} for text that cannot be stored. */
    public void check(@Nullable String text) {
        if (text == null
                || charset == null
                || isUnicode()
                || charset.newEncoder().canEncode(text)) {
            return;
        }
        String character = NOT_ASCII
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(each -> !has(each))
                .findFirst()
                .orElseThrow();
        int from = Math.max(0, text.indexOf(character) - 30);
        throw new IllegalArgumentException(
                "The database's encoding is %s, which lacks the '%s' in '%s'. Leave it out, or use a UTF8 database"
                        .formatted(name, character, text.substring(from, Math.min(text.length(), from + 60))));
    }

    /** The same JSON value, with escapes for what cannot be stored. */
    public String escapeJson(String json) {
        // Where a character takes several bytes, Java and the database differ on a few.
        boolean sure = charset != null && charset.newEncoder().maxBytesPerChar() == 1;
        return replaceMissing(
                json,
                sure,
                character -> character.chars().mapToObj("\\u%04X"::formatted).collect(Collectors.joining()));
    }

    /** For a message that matters more than its spelling. It also takes out NUL, which PostgreSQL refuses. */
    public String approximate(String text) {
        return replaceMissing(text.replace('\0', '\uFFFD'), true, character -> "?");
    }

    private String replaceMissing(String text, boolean trusting, UnaryOperator<String> replacement) {
        return isUnicode()
                ? text
                : NOT_ASCII
                        .matcher(text)
                        .replaceAll(found -> Matcher.quoteReplacement(
                                (trusting && has(found.group())) ? found.group() : replacement.apply(found.group())));
    }

    private boolean has(String character) {
        return charset != null && charset.newEncoder().canEncode(character);
    }

    private boolean isUnicode() {
        return StandardCharsets.UTF_8.equals(charset);
    }
}
