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
 * <code>{(a, b) > ?}</code> compares two columns, in their order, with a {@link Sql#pair}.
 */
public final class Placeholders {

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]+)}");
    private static final Pattern PAIR = Pattern.compile("\\((\\S+), (\\S+)\\) ([<>])(=?) \\?");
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
            default -> PAIR.matcher(name).matches() ? pairComparison(name) : schema.qualify(name);
        };
    }

    /** Spelled out, it repeats the first column's bound, which is all that some planners take from it. */
    private String pairComparison(String comparison) {
        return PAIR.matcher(comparison)
                .replaceFirst(
                        syntax.comparesPairs()
                                ? "($1, $2) $3$4 (?, ?)"
                                : "$1 $3= ? and ($1 $3 ? or $1 = ? and $2 $3$4 ?)");
    }
}
