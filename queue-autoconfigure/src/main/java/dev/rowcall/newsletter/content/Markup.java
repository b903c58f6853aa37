package dev.rowcall.newsletter.content;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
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
    private static final Pattern TAG = Pattern.compile("\\{\\{(?:\\s*+([!#^/&>=<$]?+)([^{}]*+)}})?");
    private static final String LINK = "\\b(href|src|action|background)\\s*+=\\s*+";
    private static final Pattern SECTION_TAG = Pattern.compile("\\{\\{\\s*+[!#^/][^{}]*+}}");
    private static final Pattern IN_URL =
            Pattern.compile("(?i)((https?://|mailto:)[^\\s\"'<>]*+|" + LINK + "[\"']\\s*+[^\"'<>]++)\\z");
    private static final Pattern AT_LINK = Pattern.compile("(?i)" + LINK + "[\"']?+\\s*+\\z");

    private Markup() {}

    /** Adds the fields that it uses, each with its spelling, and throws if it is broken. */
    static String rewrite(String part, String source, Map<String, String> fields) {
        Assert.isTrue(
                !source.contains(OPEN) && !source.contains(CLOSE),
                () -> "The " + part + " has U+FDD0 or U+FDD1, which are no characters");
        AtomicInteger tags = new AtomicInteger();
        return TAG.matcher(source).replaceAll(tag -> {
            Assert.isTrue(
                    tags.incrementAndGet() <= MOST_TAGS, () -> "The " + part + " has more than " + MOST_TAGS + " tags");
            String kind = tag.group(1);
            if ("!".equals(kind)) {
                return "";
            }
            String name = kind == null ? "" : FieldNames.normalize(tag.group(2));
            Assert.isTrue(
                    !name.isEmpty() && Set.of("", "#", "^", "/").contains(kind),
                    () -> broken(part, source, tag.start()));
            fields.putIfAbsent(name, tag.group(2).strip());
            Landing landing = kind.isEmpty()
                    ? landing(source.substring(Math.max(0, tag.start() - LONGEST_URL), tag.start()))
                    : Landing.CONDITION;
            return OPEN + kind + landing.key(name) + CLOSE;
        });
    }

    private static Landing landing(String source) {
        String before = SECTION_TAG.matcher(source).replaceAll("");
        if (IN_URL.matcher(before).find()) {
            return Landing.URL_PART;
        }
        return AT_LINK.matcher(before).find() ? Landing.LINK : Landing.TEXT;
    }

    private static String broken(String part, String source, int at) {
        return "The %s has a broken tag on line %d, at '%s'. The tags are {{field}}, {{#field}}, {{^field}} and {{/field}}"
                .formatted(
                        part,
                        source.substring(0, at + 1).lines().count(),
                        source.substring(at, Math.min(source.length(), at + 24))
                                .lines()
                                .findFirst()
                                .orElse(""));
    }
}
