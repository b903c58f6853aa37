package dev.rowcall.newsletter.content;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Where a tag stands, which decides how a value is made fit for it. HTML's own escaping comes on top. */
enum EscapeContext {
    TEXT,
    /** It goes on from the beginning of a URL. */
    URL_PART,
    /** It is a link's whole target. */
    LINK,
    /** It opens or closes a section. */
    CONDITION;

    private static final Pattern SAFE_LINK = Pattern.compile("(?i)(https?://|mailto:|tel:)\\S*");

    /** No method has such a name, so JMustache's reflection finds nothing under it. */
    String key(String field) {
        return name() + "-" + field;
    }

    Object fit(String value) {
        return switch (this) {
            case TEXT -> value;
            case URL_PART ->
                URLEncoder.encode(value, StandardCharsets.UTF_8)
                        .replace("+", "%20")
                        .replace("%40", "@");
            case LINK -> SAFE_LINK.matcher(value).matches() ? value : "";
            case CONDITION -> !value.isBlank();
        };
    }
}
