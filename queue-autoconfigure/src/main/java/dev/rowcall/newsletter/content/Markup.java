package dev.rowcall.newsletter.content;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.Assert;

/**
 * Checks a template's tags, and rewrites them for JMustache. Each new tag says where it lands, and stands between
 * noncharacters, so that braces which come out of HTML entities stay text.
 */
final class Markup {
    static final String OPEN = "\uFDD0";
    static final String CLOSE = "\uFDD1";

    private static final int MOST_TAGS = 1_000;
    private static final int LONGEST_URL = 2_000;

    /** An editor's link dialog puts a scheme before whatever is typed, and the unsubscribe link has its own. */
    private static final Pattern SECOND_SCHEME =
            Pattern.compile("(?i)https?://(?=\\{\\{\\s*+unsubscribe[ _.-]?url\\s*+}})");

    private static final Pattern TAG = Pattern.compile("\\{\\{(?:\\s*+([!#^/&>=<$]?+)([^{}]*+)}})?");
    private static final String LINK = "\\b(href|src|action|background)\\s*+=\\s*+";
    private static final Pattern SECTION_TAG = Pattern.compile("\\{\\{\\s*+[!#^/][^{}]*+}}");

    /** In running text, a URL also ends at any script's spaces and punctuation. */
    private static final Pattern END_OF_URL = Pattern.compile("&nbsp;|&#160;|\\p{Z}|[\\p{P}&&\\P{ASCII}]");

    /** Scripts that put no space after a URL. */
    private static final Pattern UNSPACED_TEXT =
            Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]\\z");

    private static final Pattern IN_BARE_URL = Pattern.compile("(?i)(https?://|mailto:)[^\\s\"'<>]*+\\z");
    private static final Pattern IN_LINK = Pattern.compile("(?i)" + LINK + "[\"']\\s*+[^\"'<>]++\\z");
    private static final Pattern AT_LINK = Pattern.compile("(?i)" + LINK + "[\"']?+\\s*+\\z");

    /** A field in one kind of place, and its key in the rewritten tags. */
    record Use(String field, EscapeContext escapeContext, String key) {}

    private final Map<String, String> fields = new LinkedHashMap<>();
    private final Set<Use> uses = new LinkedHashSet<>();

    /** The fields met so far: each one's normal name, and its spelling. */
    Map<String, String> fields() {
        return fields;
    }

    Set<Use> uses() {
        return uses;
    }

    /** Throws if it is broken. */
    String rewrite(String part, String typed) {
        Assert.isTrue(
                !typed.contains(OPEN) && !typed.contains(CLOSE),
                () -> "The " + part + " has U+FDD0 or U+FDD1, which are no characters");
        String source = SECOND_SCHEME.matcher(typed).replaceAll("");
        AtomicInteger tags = new AtomicInteger();
        Deque<MatchResult> open = new ArrayDeque<>();
        String rewritten = TAG.matcher(source).replaceAll(tag -> {
            Assert.isTrue(
                    tags.incrementAndGet() <= MOST_TAGS, () -> "The " + part + " has more than " + MOST_TAGS + " tags");
            String kind = tag.group(1);
            if ("!".equals(kind)) {
                return "";
            }
            String name = kind == null ? "" : FieldNames.normalize(tag.group(2));
            Assert.isTrue(
                    !name.isEmpty() && Set.of("", "#", "^", "/").contains(kind),
                    () -> "The %s has a broken tag on %s. The tags are {{field}}, {{#field}}, {{^field}} and {{/field}}"
                            .formatted(part, place(source, tag.start())));
            if (kind.equals("/")) {
                MatchResult begun = open.poll();
                requirePair(
                        begun != null && FieldNames.normalize(begun.group(2)).equals(name),
                        part,
                        source,
                        begun == null ? tag : begun);
            } else if (!kind.isEmpty()) {
                open.push(((Matcher) tag).toMatchResult());
            }
            fields.putIfAbsent(name, tag.group(2).strip());
            EscapeContext escapeContext = kind.isEmpty()
                    ? escapeContext(source.substring(Math.max(0, tag.start() - LONGEST_URL), tag.start()))
                    : EscapeContext.CONDITION;
            uses.add(new Use(name, escapeContext, escapeContext.key(name)));
            return OPEN + kind + escapeContext.key(name) + CLOSE;
        });
        open.forEach(begun -> requirePair(false, part, source, begun));
        return rewritten;
    }

    private static void requirePair(boolean paired, String part, String source, MatchResult tag) {
        Assert.isTrue(
                paired,
                () ->
                        "The %s has a tag without its partner on %s. There is no 'if' or 'else': write {{#name}}…{{/name}} for when the field has a value, and {{^name}}…{{/name}} for when it has none"
                                .formatted(part, place(source, tag.start())));
    }

    /** The line, and the text from there on, for an error. */
    static String place(String source, int at) {
        return "line %d, at '%s'"
                .formatted(
                        source.substring(0, at + 1).lines().count(),
                        source.substring(at, Math.min(source.length(), at + 32))
                                .lines()
                                .findFirst()
                                .orElse(""));
    }

    private static EscapeContext escapeContext(String source) {
        String before = SECTION_TAG.matcher(source).replaceAll("");
        if (IN_LINK.matcher(before).find()
                || (IN_BARE_URL
                                .matcher(END_OF_URL.matcher(before).replaceAll(" "))
                                .find()
                        && !UNSPACED_TEXT.matcher(before).find())) {
            return EscapeContext.URL_PART;
        }
        return AT_LINK.matcher(before).find() ? EscapeContext.LINK : EscapeContext.TEXT;
    }
}
