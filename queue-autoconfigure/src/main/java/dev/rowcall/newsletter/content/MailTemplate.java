package dev.rowcall.newsletter.content;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import com.samskivert.mustache.Template;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A subject and a content with fields in them, compiled once for all recipients. Safe to share between threads. */
public final class MailTemplate {
    private static final Set<String> BUILT_IN = Set.of(FieldNames.NAME, FieldNames.EMAIL, FieldNames.UNSUBSCRIBE_URL);
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cntrl}\\u0085\\u2028\\u2029]+");

    private final Markup markup = new Markup();
    private final boolean html;
    private final Template subject;
    private final Template content;
    private final Template text;

    /** One recipient's mail. The text is the content, unless that is HTML. */
    public record Rendered(String subject, String content, String text) {}

    /** Throws {@link IllegalArgumentException} with what is broken, and where. */
    public MailTemplate(String subject, String content) {
        this.html = PlainText.isHtml(content);
        this.subject = compile("subject", markup.rewrite("subject", subject), false);
        String body = markup.rewrite("content", content);
        this.content = compile("content", body, html);
        this.text = html ? compile("content's plain text", PlainText.of(body), false) : this.content;
    }

    public static String oneLine(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }

    public boolean isHtml() {
        return html;
    }

    public boolean uses(String field) {
        return markup.fields().containsKey(field);
    }

    /** The fields that a recipient file must supply: each one's normal name, and its spelling in the template. */
    public Map<String, String> columns() {
        Map<String, String> columns = new LinkedHashMap<>(markup.fields());
        columns.keySet().removeAll(BUILT_IN);
        return columns;
    }

    /** Takes values by their normal names. One that is missing is empty. */
    public Rendered render(Map<String, String> values) {
        Map<String, Object> context = new HashMap<>();
        for (Markup.Use use : markup.uses()) {
            context.put(use.key(), use.escapeContext().fit(values.getOrDefault(use.field(), "")));
        }
        String body = content.execute(context);
        return new Rendered(oneLine(subject.execute(context)), body, html ? text.execute(context) : body);
    }

    private static Template compile(String part, String source, boolean html) {
        try {
            return Mustache.compiler()
                    .withDelims(Markup.OPEN + " " + Markup.CLOSE)
                    .escapeHTML(html)
                    .compile(source);
        } catch (MustacheException error) {
            throw new IllegalArgumentException(
                    "The " + part + " is broken: "
                            + String.valueOf(error.getMessage()).replace(EscapeContext.CONDITION.key(""), ""),
                    error);
        }
    }
}
