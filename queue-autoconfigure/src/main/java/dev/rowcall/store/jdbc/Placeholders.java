package dev.rowcall.store.jdbc;

import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ConcurrentLruCache;

/**
 * Turns a portable statement into one database's. A table's name in braces gets its schema, and the other placeholders are
 * those of {@link Syntax}: <code>{now}</code>, <code>{now + ? ms}</code>, <code>{in ?}</code>, <code>{skip locked}</code> and
 * <code>{if absent}</code>. No statement reads the time in another way.
 */
public final class Placeholders {

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]+)}");
    private static final int MOST_STATEMENTS = 1_000;

    private final Syntax syntax;
    private final Schema schema;
    private final ConcurrentLruCache<String, String> statements;

    public Placeholders(Syntax syntax, Schema schema) {
        this.syntax = syntax;
        this.schema = schema;
        this.statements = new ConcurrentLruCache<>(MOST_STATEMENTS, statement -> replace(statement, this::meaning));
    }

    /** Leaves a placeholder as it is if the function returns null for it. */
    public static String replace(String statement, Function<String, @Nullable String> meanings) {
        return PLACEHOLDER
                .matcher(statement)
                .replaceAll(found -> Matcher.quoteReplacement(
                        Objects.requireNonNullElse(meanings.apply(found.group(1)), found.group())));
    }

    public String fill(String statement) {
        return statements.get(statement);
    }

    Schema schema() {
        return schema;
    }

    Syntax syntax() {
        return syntax;
    }

    private String meaning(String name) {
        return switch (name) {
            case "now" -> syntax.now();
            case "now + ? ms" -> syntax.nowPlusMillis();
            case "in ?" -> syntax.inArray();
            case "skip locked" -> syntax.skipLocked();
            case "if absent" -> syntax.ifAbsent();
            default -> schema.qualify(name);
        };
    }
}
