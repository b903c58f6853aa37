package dev.rowcall.store.jdbc;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the arguments of a statement. */
public final class Arguments {

    private record Pair(Object first, Object second) {}

    /** What <code>{rows ?}</code> becomes, until the number of rows is known. */
    static final String ROWS = "(?, ...), ...";

    /** See {@link Sql#text}. */
    static final Object NO_TEXT = new Object();

    private static final Pattern LIST = Pattern.compile(Pattern.quote(Syntax.IN_LIST) + "|" + Pattern.quote(ROWS));

    private final PreparedStatement statement;
    private final Syntax syntax;
    private final Encoding encoding;
    private int place;

    Arguments(PreparedStatement statement, Syntax syntax, Encoding encoding) {
        this.statement = statement;
        this.syntax = syntax;
        this.encoding = encoding;
    }

    /** The argument for <code>{(a, b) > ?}</code>. */
    public static Object pair(Object first, Object second) {
        return new Pair(first, second);
    }

    /** Gives each list in the statement a parameter for each element of its array, or each value of its rows. */
    static String withLists(String statement, @Nullable Object[] arguments) {
        Iterator<Object> lists = Stream.of(arguments)
                .filter(argument -> argument instanceof Object[] || argument instanceof ValueRows)
                .iterator();
        return LIST.matcher(statement).replaceAll(place -> {
            Object list = lists.next();
            return list instanceof ValueRows rows ? rows.parameters() : inList(((Object[]) list).length);
        });
    }

    /** Binds them to the next parameters. */
    void add(@Nullable Object[] arguments) throws SQLException {
        for (Object argument : arguments) {
            if (argument instanceof Pair pair) {
                for (int times = syntax.comparesPairs() ? 1 : 3; times > 0; times--) {
                    bind(pair.first());
                }
                bind(pair.second());
            } else if (argument instanceof ValueRows values) {
                add(values.rows().stream().flatMap(List::stream).toArray());
            } else if (argument instanceof Object[] elements && !syntax.hasArrays()) {
                add(elements);
            } else if (NO_TEXT.equals(argument)) {
                statement.setNull(++place, Types.VARCHAR);
            } else {
                bind(argument);
            }
        }
    }

    private static String inList(int size) {
        return "in (" + (size == 0 ? "null" : "?" + ",?".repeat(size - 1)) + ")";
    }

    private void bind(@Nullable Object argument) throws SQLException {
        if (argument instanceof String text) {
            encoding.check(text);
        } else if (argument instanceof String[] texts) {
            Stream.of(texts).forEach(encoding::check);
        }
        statement.setObject(++place, syntax.bound(argument));
    }
}
