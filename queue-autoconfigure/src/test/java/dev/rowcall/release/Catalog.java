package dev.rowcall.release;

import dev.rowcall.harness.Product;
import dev.rowcall.testsupport.TestDatabase;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import org.springframework.jdbc.core.ConnectionCallback;

/** The job tables as the database describes them, a line for each column, index and function. */
final class Catalog {

    private static final String POSTGRESQL = """
            select concat_ws(' ', relname, attname, format_type(atttypid, atttypmod), attnotnull, attidentity, attcollation::regcollation, pg_get_expr(adbin, adrelid))
            from pg_class c join pg_attribute on attrelid = c.oid left join pg_attrdef on adrelid = c.oid and adnum = attnum
            where relkind = 'r' and relname ~ '^rowcall' and attnum > 0 and not attisdropped
            union all select concat_ws(' ', relname, array(select unnest(reloptions) order by 1), has_table_privilege('public', oid, 'select')) from pg_class where relkind = 'r' and relname ~ '^rowcall'
            union all select indexdef from pg_indexes where tablename ~ '^rowcall'
            union all select concat_ws(' ', pg_get_functiondef(oid), has_function_privilege('public', oid, 'execute')) from pg_proc where proname ~ '^rowcall'
            """;

    private static final String MYSQL = """
            select concat_ws(' ', table_name, column_name, column_type, is_nullable, column_default, collation_name, extra, generation_expression)
            from information_schema.columns where table_schema = database()
            union all select concat_ws(' ', table_name, index_name, non_unique, group_concat(column_name, collation order by seq_in_index))
            from information_schema.statistics where table_schema = database() group by table_name, index_name, non_unique
            """;

    private Catalog() {}

    static List<String> of(Product product, TestDatabase database) {
        List<String> lines = switch (product) {
            case POSTGRESQL -> database.texts(POSTGRESQL);
            case MYSQL, MARIADB -> database.texts(MYSQL);
            default ->
                database.jdbc().execute((ConnectionCallback<List<String>>)
                        connection -> fromTheDriver(connection.getMetaData()));
        };
        return lines.stream()
                .filter(line -> !line.matches(".*rowcall_(suppression|exclusion|secret).*|newsletter.*"))
                .toList();
    }

    /** It leaves out the names of indexes, some of which the database makes up. */
    private static List<String> fromTheDriver(DatabaseMetaData database) throws SQLException {
        List<String> lines = new ArrayList<>();
        Set<String> tables = new HashSet<>();
        try (ResultSet column = database.getColumns(null, "PUBLIC", "ROWCALL%", "%")) {
            while (column.next()) {
                tables.add(column.getString("TABLE_NAME"));
                lines.add(values(
                        column,
                        "TABLE_NAME",
                        "COLUMN_NAME",
                        "TYPE_NAME",
                        "COLUMN_SIZE",
                        "IS_NULLABLE",
                        "COLUMN_DEF",
                        "IS_AUTOINCREMENT",
                        "IS_GENERATEDCOLUMN"));
            }
        }
        for (String table : tables) {
            try (ResultSet part = database.getIndexInfo(null, "PUBLIC", table, false, true)) {
                while (part.next()) {
                    lines.add(values(part, "TABLE_NAME", "NON_UNIQUE", "ORDINAL_POSITION", "COLUMN_NAME"));
                }
            }
        }
        return lines;
    }

    private static String values(ResultSet row, String... columns) throws SQLException {
        StringJoiner line = new StringJoiner(" ");
        for (String column : columns) {
            line.add(row.getString(column));
        }
        return line.toString().toLowerCase(Locale.ROOT);
    }
}
