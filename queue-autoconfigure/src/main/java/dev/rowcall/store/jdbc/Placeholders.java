package dev.rowcall.store.jdbc;

import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ConcurrentLruCache;

/**
 * Turns a portable statement into one database's. A table's name in braces gets its schema, and the others are those of {@link Syntax}:
 *
 * <ul>
 *   <li><code>{now}</code> and <code>{now + ? ms}</code>. No statement reads the time in another way.
 *       Columns can stand in such a sum too. HQL takes <code>{now as a string}</code>.
 *       In an update, the time must not stand in a CASE or a COALESCE, where Citus refuses it. LEAST of it and a column plus <code>a century</code> does the same.
 *   <li><code>{in ?}</code>, <code>{rows ?}</code>, <code>{? as bigint}</code>, <code>{skip locked}</code>, <code>{for update}</code> and <code>{as parent}</code>.
 *   <li><code>{if absent}</code>, and <code>{or lock by name}</code> with the table's key.
 *   <li><code>{rowcall_job by id}</code>, also with an alias or another index's name, and <code>{delete from rowcall_job by id}</code>.
 *   <li><code>{status in ready}</code>: a column as a condition names it to use that index.
 *   <li><code>order by {fixed a, b,} c</code>, where the conditions give {@code a} and {@code b} one value each.
 *   <li><code>{(a, b) > ?}</code>, which compares two columns with a {@link Arguments#pair}, or in HQL <code>{(a, b) > (:x, :y)}</code>.
 * </ul>
 */
public final class Placeholders {

    /** What Hibernate takes every schema to be called. */
    public static final String JPA_SCHEMA = "rowcall_any_schema";

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]+)}");
    private static final Pattern PAIR = Pattern.compile("\\((\\S+), (\\S+)\\) ([<>])(=?) \\((\\S+), (\\S+)\\)");
    private static final Pattern BY_INDEX = Pattern.compile("(delete from )?(\\w+)( \\w+|) by (\\w+)");
    private static final Pattern IN_INDEX = Pattern.compile("(\\w+) in (\\w+)");
    private static final Pattern SUM = Pattern.compile("(\\w+) \\+ (\\S+ ms|a century)");
    private static final String CENTURY = Long.toString(Duration.ofDays(36_500).toMillis());
    private static final String FIXED = "fixed ";
    private static final String OR_LOCK = "or lock by ";
    private static final String TYPED = "? as ";
    private static final int MOST_STATEMENTS = 1_000;

    private final Syntax syntax;
    private final Schema schema;
    private final ConcurrentLruCache<String, String> statements;
    private volatile String now;

    public Placeholders(Schema schema) {
        this.syntax = schema.syntax();
        this.schema = schema;
        this.now = syntax.now();
        this.statements = new ConcurrentLruCache<>(
                MOST_STATEMENTS, statement -> syntax.spelled(replace(statement, this::meaning)));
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

    /** For the test kit: from now on, statements take the time to be so far ahead of the database's. */
    public void setClockAhead(Duration ahead) {
        setNow(
                ahead.toMillis() == 0
                        ? syntax.now()
                        : "(" + syntax.plusMillis(syntax.now(), Long.toString(ahead.toMillis())) + ")");
    }

    /** From now on, statements take the time from this expression. */
    public void setNow(String expression) {
        now = expression;
        statements.clear();
    }

    String fromJpa(String statement) {
        return syntax.fromJpa(statement).replace(JPA_SCHEMA, schema.quoted());
    }

    Schema schema() {
        return schema;
    }

    Syntax syntax() {
        return syntax;
    }

    private String meaning(String name) {
        return switch (name) {
            case "now" -> now;
            case "now as a string" -> "'" + now.replace("'", "''") + "'";

            case "in ?" -> syntax.inArray();
            case "rows ?" -> Arguments.ROWS;
            case "for update" -> syntax.forUpdate();
            case "skip locked" -> syntax.skipsLockedRows() ? syntax.forUpdate() + " skip locked" : "";
            case "if absent" -> syntax.ifAbsent();
            case "as parent" -> syntax.asParent();
            default -> meaningWithArguments(name);
        };
    }

    private String meaningWithArguments(String name) {
        Matcher sum = SUM.matcher(name);
        if (sum.matches()) {
            return syntax.plusMillis(
                    sum.group(1).equals("now") ? now : sum.group(1),
                    sum.group(2).equals("a century") ? CENTURY : sum.group(2).replace(" ms", ""));
        }
        Matcher indexed = IN_INDEX.matcher(name);
        if (indexed.matches()) {
            return syntax.inIndex(indexed.group(1), indexed.group(2));
        }
        if (name.startsWith("(")) {
            return pairComparison(name.replace("?", "(?, ?)"));
        }
        if (name.startsWith(OR_LOCK)) {
            return syntax.orLock(name.substring(OR_LOCK.length()));
        }
        if (name.startsWith(FIXED)) {
            return syntax.ordersByFixedColumns() ? name.substring(FIXED.length()) : "";
        }
        return name.startsWith(TYPED) ? syntax.parameterAs(name.substring(TYPED.length())) : table(name);
    }

    private String table(String name) {
        Matcher parts = BY_INDEX.matcher(name);
        if (!parts.matches()) {
            return schema.qualify(name);
        }
        String table = schema.qualify(parts.group(2));
        return parts.group(1) == null
                ? table + parts.group(3) + syntax.byIndex(parts.group(2), parts.group(4))
                : syntax.deleteFrom(table, parts.group(2), parts.group(4));
    }

    /** Spelled out, it repeats the first column's bound, which is all that some planners take from it. */
    private String pairComparison(String comparison) {
        return syntax.comparesPairs()
                ? comparison
                : PAIR.matcher(comparison).replaceFirst("$1 $3= $5 and ($1 $3 $5 or $1 = $5 and $2 $3$4 $6)");
    }
}
