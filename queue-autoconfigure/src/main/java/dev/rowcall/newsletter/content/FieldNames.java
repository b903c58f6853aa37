package dev.rowcall.newsletter.content;

import java.util.Locale;
import java.util.regex.Pattern;

/** The names that a template may use. {@code First Name}, {@code firstName} and {@code first_name} are one name. */
public final class FieldNames {
    public static final String NAME = "name";
    public static final String EMAIL = "email";
    public static final String UNSUBSCRIBE_URL = "unsubscribeurl";

    private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{N}]");

    private FieldNames() {}

    public static String normalize(String typed) {
        return NOT_A_WORD.matcher(typed).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
