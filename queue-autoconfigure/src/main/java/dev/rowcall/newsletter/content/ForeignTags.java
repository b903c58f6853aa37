package dev.rowcall.newsletter.content;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.Assert;

/** Finds another tool's placeholder, such as {@code *|FNAME|*}, which readers would get as it is. */
public final class ForeignTags {
    /** A name between a pair of marks that no running text has. */
    private static final Pattern TAG = Pattern.compile(
            "(?:\\*\\||%%|\\{%|\\[%|<%=|\\$\\[) ?[A-Za-z][^\\r\\n|%<>\\]]{1,60}(?:\\|\\*|%%|%}|%]|%>|]\\$)");

    private ForeignTags() {}

    /** Throws {@link IllegalArgumentException} with the line of the first. */
    public static void refuse(String part, String typed) {
        String text = DeadLinks.withoutComments(typed);
        Matcher tag = TAG.matcher(text);
        Assert.isTrue(
                !tag.find(),
                () ->
                        "The %s has another tool's placeholder on %s, which would be sent as it is. Write {{name}}, {{email}}, or a column of the file, as in {{firstName}}"
                                .formatted(part, Markup.place(text, tag.start())));
    }
}
