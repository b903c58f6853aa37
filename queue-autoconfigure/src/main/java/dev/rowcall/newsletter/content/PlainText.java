package dev.rowcall.newsletter.content;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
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

    private final StringBuilder text = new StringBuilder();

    private PlainText() {}

    public static boolean isHtml(String content) {
        return HTML.matcher(content).find();
    }

    /** The XML parser leaves everything in its place, where HTML's would move a section's tags out of a table. */
    public static String of(String html) {
        PlainText plain = new PlainText();
        Jsoup.parse(html, Parser.xmlParser()).filter(plain);
        return plain.text
                .toString()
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
        String target =
                node.nameIs("a") ? node.attributes().getIgnoreCase("href").strip() : "";
        if (!target.isEmpty() && !target.startsWith("#") && text.indexOf(target, text.length() - target.length()) < 0) {
            text.append(" ( ").append(target).append(" )");
        } else if (PARAGRAPHS.contains(node.normalName()) || node.nameIs("div")) {
            text.append(node.nameIs("div") ? "\n" : "\n\n");
        }
        return FilterResult.CONTINUE;
    }
}
