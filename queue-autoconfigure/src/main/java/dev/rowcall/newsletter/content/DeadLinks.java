package dev.rowcall.newsletter.content;

import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.ParseSettings;
import org.jsoup.parser.Parser;

/** Finds an unsubscribe link that a content asks for and would not get. */
public final class DeadLinks {

    private static final String LEAVING =
            "(?:unsub|opt[ _-]?out|abmeld|abbestell|d[eé]sabonn|d[eé]sinscri|de baja|afmeld|disiscri)";
    private static final String OUR_TAG = "\\{\\{\\s*+unsubscribe[ _.-]?url\\s*+}}";

    private static final Pattern ABOUT_LEAVING = pattern(LEAVING);
    private static final Pattern HAS_OUR_TAG = pattern(OUR_TAG);

    /** Another tool's placeholder, such as {@code *|UNSUB|*}, or ours with its braces encoded. */
    private static final Pattern FOREIGN_TAG =
            pattern("(?:\\*\\||%7B|&#123;|&lcub;|\\[\\[|\\$\\[|##(?! )|[{<]%|(?<!\\{)\\{|%(?!\\p{XDigit}{2}))"
                    + " ?[\\w$:.]{0,40}unsub[\\w.]{0,40} ?(?:\\|\\*|%|&#125;|&rcub;|]|##|}(?!}))|<unsubscribe\\b");

    private static final Pattern IN_BRACKETS = pattern("\\[unsub\\w{0,40}](?!\\s*+(?:\\(|</a|</\\w++>\\s*+</a))");

    /** Our tag with something before it that makes it another address. */
    private static final Pattern SPOILED_TAG = pattern("(?:https?://[^\\s\"'<>=]{1,200}/|mailto:|www\\.)" + OUR_TAG);

    private static final Pattern COMMENT = Pattern.compile("(?s)<!--(?!\\[if).{0,10000}?-->");
    private static final Pattern SECTION_TAG = Pattern.compile("\\{\\{\\s*+[!#^/][^{}]*+}}");
    private static final Pattern OURS = pattern("(?:https?://)?" + OUR_TAG);
    private static final Pattern OURS_INTACT = pattern(OURS + "(?:[?#].*)?");
    private static final Pattern WORKING_TARGET = pattern(
            "https?://[\\p{L}\\p{N}][\\p{L}\\p{N}.:@-]*+(?:[/?#]|$)|(?:mailto|tel|sms):\\S|(?:https?://)?\\{\\{(?!\\s*+(?:email|name)\\s*+}})");

    /** How much of the text before a link may say what it is for. */
    private static final int LEAD_IN = 60;

    private DeadLinks() {}

    /** Throws {@link IllegalArgumentException} with the line of the first. */
    public static void refuse(String typed) {
        String content = withoutComments(typed);
        boolean hasOurTag = HAS_OUR_TAG.matcher(content).find();
        Document page = Jsoup.parse(
                content, Parser.xmlParser().settings(ParseSettings.htmlDefault).setTrackPosition(true));
        IntStream.concat(
                        Stream.of(FOREIGN_TAG, hasOurTag ? SPOILED_TAG : IN_BRACKETS)
                                .flatMap(pattern -> pattern.matcher(content).results())
                                .mapToInt(MatchResult::start),
                        page.getElementsByTag("a").stream()
                                .filter(link -> isAboutLeaving(link, hasOurTag) && !works(link, page))
                                .mapToInt(link -> link.sourceRange().startPos()))
                .min()
                .ifPresent(at -> {
                    throw new IllegalArgumentException("The content has an unsubscribe link that would not work, on "
                            + Markup.place(content, at) + ". Make {{unsubscribeUrl}} the link's whole address");
                });
    }

    /** The rest keeps its lines and places. */
    static String withoutComments(String typed) {
        return COMMENT.matcher(typed).replaceAll(comment -> comment.group().replaceAll("[^\\r\\n]", " "));
    }

    /** Where there is no other link to leave by, "click here" after such words is one too. */
    private static boolean isAboutLeaving(Element link, boolean hasOurTag) {
        boolean isPlace = !link.hasAttr("href") && (link.hasAttr("name") || link.hasAttr("id"));
        String before = !hasOurTag && link.previousSibling() instanceof TextNode text ? text.text() : "";
        String words = before.substring(Math.max(0, before.length() - LEAD_IN))
                + link.text()
                + link.attributes().asList().stream()
                        .filter(attribute -> !Set.of("class", "id", "style").contains(attribute.getKey()))
                        .toList();
        return !isPlace && ABOUT_LEAVING.matcher(words).find();
    }

    private static boolean works(Element link, Document page) {
        String target = SECTION_TAG.matcher(link.attr("href")).replaceAll("").strip();
        if (target.startsWith("#")) {
            return target.length() > 1
                    && Stream.of("id", "name")
                            .anyMatch(key -> !page.getElementsByAttributeValue(key, target.substring(1))
                                    .isEmpty());
        }
        return OURS.matcher(target).lookingAt()
                ? OURS_INTACT.matcher(target).matches()
                : WORKING_TARGET.matcher(target).lookingAt();
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }
}
