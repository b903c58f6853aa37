package dev.rowcall.newsletter.content;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.ParseSettings;
import org.jsoup.parser.Parser;
import org.jsoup.select.NodeFilter;

/** The text of some HTML, with its paragraphs, list items and link targets. */
public final class PlainText implements NodeFilter {
    private static final Pattern HTML = Pattern.compile(
            "<(!doctype|html|body|p|div|br|a|h[1-6]|table|span|img|b|i|strong|em|ul|ol)(\\s[^<>]*+|/)?(?<!@[\\w.-]{1,64})>|</[a-z]+>",
            Pattern.CASE_INSENSITIVE);
    private static final Set<String> UNSEEN = Set.of("script", "style", "title");
    private static final Set<String> PARAGRAPHS =
            Set.of("p", "h1", "h2", "h3", "h4", "h5", "h6", "table", "ul", "ol", "blockquote", "pre", "hr");
    private static final Set<String> LINES = Set.of("br", "div", "tr", "dt", "dd");

    /** The XML parser makes what follows one of these its children. */
    private static final Set<String> EMPTY = Set.of("br", "hr", "img", "meta", "link", "input");

    private static final Pattern HIDING_STYLE = Pattern.compile(
            "(?i)(?<![\\w-])(display\\s*:\\s*none|visibility\\s*:\\s*hidden|(opacity|max-height)\\s*:\\s*0(px)?\\s*(!|;|$))");
    private static final Pattern SECTION_TAG =
            Pattern.compile(Markup.OPEN + "[#^/][^" + Markup.CLOSE + "]*" + Markup.CLOSE);

    /** Invisible characters that pad a teaser. Between letters they are part of the spelling, as in Persian. */
    private static final Pattern PADDING = Pattern.compile(
            "(?<!\\S)[\\u200B-\\u200D\\u034F\\u00AD\\u2007\\u2060\\uFEFF][ \\u200B-\\u200D\\u034F\\u00AD\\u2007\\u2060\\uFEFF]*+|[\\u200C\\u034F]++(?!\\S)");

    private final StringBuilder text = new StringBuilder();

    private PlainText() {}

    public static boolean isHtml(String content) {
        return HTML.matcher(content).find();
    }

    /** The XML parser leaves everything in its place, where HTML's would move a section's tags out of a table. */
    public static String of(String html) {
        PlainText plain = new PlainText();
        Jsoup.parse(html, Parser.xmlParser().settings(ParseSettings.htmlDefault))
                .filter(plain);
        return PADDING.matcher(plain.text)
                .replaceAll("")
                .lines()
                .map(String::strip)
                .collect(Collectors.joining("\n"))
                .replaceAll("\n{3,}", "\n\n")
                .strip();
    }

    @Override
    public FilterResult head(Node node, int depth) {
        String name = node.normalName();
        if (UNSEEN.contains(name)) {
            return FilterResult.SKIP_ENTIRELY;
        }
        if (node.hasAttr("hidden") || HIDING_STYLE.matcher(node.attr("style")).find()) {
            if (EMPTY.contains(name)) {
                return FilterResult.CONTINUE;
            }
            // A section may begin inside it and end outside.
            node.nodeStream(TextNode.class)
                    .flatMap(
                            hidden -> SECTION_TAG.matcher(hidden.getWholeText()).results())
                    .forEach(tag -> text.append(tag.group()));
            return FilterResult.SKIP_ENTIRELY;
        }
        if (node instanceof TextNode words) {
            text.append(words.parentNameIs("pre") ? words.getWholeText() : words.text());
        } else if (name.equals("li")) {
            text.append("\n- ");
        } else if (name.equals("img") || name.equals("td") || name.equals("th")) {
            text.append(' ').append(node.attr("alt"));
        } else if (PARAGRAPHS.contains(name) || LINES.contains(name)) {
            text.append(LINES.contains(name) ? "\n" : "\n\n");
        }
        return FilterResult.CONTINUE;
    }

    @Override
    public FilterResult tail(Node node, int depth) {
        String target = node.nameIs("a") ? node.attr("href").strip() : "";
        if (!target.isEmpty() && !target.startsWith("#") && text.indexOf(target, text.length() - target.length()) < 0) {
            text.append(" ( ").append(target).append(" )");
        } else if (PARAGRAPHS.contains(node.normalName()) || node.nameIs("div")) {
            text.append(node.nameIs("div") ? "\n" : "\n\n");
        }
        return FilterResult.CONTINUE;
    }
}
