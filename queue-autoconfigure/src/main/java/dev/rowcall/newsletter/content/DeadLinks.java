package dev.rowcall.newsletter.content;

import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds an unsubscribe link that a content asks for and would not get. */
public final class DeadLinks {

    private static final String LEAVING =
            "(?:unsub|opt[ _-]?out|abmeld|abbestell|d[eé]sabonn|d[eé]sinscri|de baja|afmeld|disiscri)";
    private static final String OUR_TAG = "\\{\\{\\s*+unsubscribe[ _.-]?url\\s*+}}";

    private static final Pattern ABOUT_LEAVING = pattern(LEAVING);
    private static final Pattern HAS_OUR_TAG = pattern(OUR_TAG);

    /** Another tool's placeholder, such as {@code *|UNSUB|*}, or ours with its braces encoded. */
    private static final Pattern FOREIGN_TAG =
            pattern("(?:\\*\\||%7B|&#123;|&lcub;|\\[\\[|\\$\\[|##|[{<]%|(?<!\\{)\\{|%(?!\\p{XDigit}{2}))"
                    + " ?[\\w$:.]{0,40}unsub[\\w.]{0,40} ?(?:\\|\\*|%|&#125;|&rcub;|]|##|}(?!}))");

    private static final Pattern IN_BRACKETS = pattern("\\[unsub\\w{0,40}](?!\\s*+(?:\\(|</a|</\\w++>\\s*+</a))");

    /** Our tag with something before or after it that makes it another address. */
    private static final Pattern SPOILED_TAG =
            pattern("(?:https?://[^\\s\"'<>=]{1,200}/|mailto:|www\\.)" + OUR_TAG + "|" + OUR_TAG + "[/&]\\w++[=\"']");

    private static final Pattern ANCHOR = pattern(
            "<a\\s[^<>]{0,2000}?\\bhref\\s*+=\\s*+(?:\"([^\"]*+)\"|'([^']*+)'|([^\\s>]++))[^<>]*+>((?s:.){0,300}?)</a\\s*+>");
    private static final Pattern WORKING_TARGET =
            pattern("\\s*+(?:https?://[\\p{L}\\p{N}][\\p{L}\\p{N}.:@-]*+(?:[/?#]|$)|mailto:\\S|(?:https?://)?\\{\\{)");

    private DeadLinks() {}

    /** Throws {@link IllegalArgumentException} with the line of the first. */
    public static void refuse(String content) {
        Stream<Pattern> dead = HAS_OUR_TAG.matcher(content).find()
                ? Stream.of(FOREIGN_TAG, SPOILED_TAG)
                : Stream.of(FOREIGN_TAG, IN_BRACKETS);
        Stream.concat(
                        dead.flatMap(pattern -> pattern.matcher(content).results()),
                        ANCHOR.matcher(content).results().filter(DeadLinks::leadsNowhere))
                .mapToInt(MatchResult::start)
                .min()
                .ifPresent(at -> {
                    throw new IllegalArgumentException("The content has an unsubscribe link that would not work, on "
                            + Markup.place(content, at) + ". Make {{unsubscribeUrl}} the link's whole address");
                });
    }

    private static boolean leadsNowhere(MatchResult anchor) {
        String target = Stream.of(1, 2, 3)
                .map(anchor::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        boolean jumpsDown = target.matches("#\\w[\\w-]*");
        return ABOUT_LEAVING.matcher(target + " " + anchor.group(4)).find()
                && !jumpsDown
                && !WORKING_TARGET.matcher(target).lookingAt();
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }
}
