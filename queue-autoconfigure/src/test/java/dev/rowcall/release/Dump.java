package dev.rowcall.release;

import dev.rowcall.harness.Product;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Writes a database's rows as statements of that database. */
record Dump(Product product, Connection connection) {

    /** Running the scripts leaves these as they were. */
    private static final Set<String> OF_THE_SCRIPTS = Set.of("rowcall_schema_version", "rowcall_schema_lock");

    List<String> statements() throws SQLException {
        List<String> statements = new ArrayList<>();
        for (String table : tables()) {
            statements.add("delete from " + table);
            statements.addAll(rowsOf(table));
        }
        return statements;
    }

    /** In the order of their names, which suits the foreign keys. */
    private List<String> tables() throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet table =
                connection.getMetaData().getTables(connection.getCatalog(), connection.getSchema(), "%", null)) {
            while (table.next()) {
                if (table.getString("TABLE_TYPE") != null
                        && table.getString("TABLE_TYPE").matches("(BASE )?TABLE")) {
                    names.add(table.getString("TABLE_NAME"));
                }
            }
        }
        return names.stream()
                .filter(name -> !OF_THE_SCRIPTS.contains(name.toLowerCase(Locale.ROOT)))
                .sorted()
                .toList();
    }

    private List<String> rowsOf(String table) throws SQLException {
        List<String> columns = new ArrayList<>();
        String identity = null;
        try (ResultSet column =
                connection.getMetaData().getColumns(connection.getCatalog(), connection.getSchema(), table, "%")) {
            while (column.next()) {
                if (column.getString("IS_AUTOINCREMENT").equals("YES")) {
                    identity = column.getString("COLUMN_NAME");
                    columns.add(identity);
                } else if (!isGenerated(column)) {
                    columns.add(column.getString("COLUMN_NAME"));
                }
            }
        }
        JdbcTemplate jdbc = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
        String names = String.join(", ", columns);
        List<String> rows =
                jdbc.query("select %s from %s order by 1".formatted(names, table), (row, number) -> literals(row));
        boolean restarts = identity != null && !isMySql();
        List<String> statements = new ArrayList<>();
        if (!rows.isEmpty()) {
            statements.add("insert into %s (%s)%s values\n%s"
                    .formatted(table, names, restarts ? " overriding system value" : "", String.join(",\n", rows)));
        }
        if (restarts && !rows.isEmpty()) {
            long last = jdbc.queryForObject("select max(%s) from %s".formatted(identity, table), Long.class);
            statements.add("alter table %s alter column %s restart with %d".formatted(table, identity, last + 1));
        }
        return statements;
    }

    /** MySQL also says so of a column whose default is an expression. */
    private boolean isGenerated(ResultSet column) throws SQLException {
        return column.getString("IS_GENERATEDCOLUMN").equals("YES")
                && (product != Product.MYSQL || column.getString("COLUMN_DEF") == null);
    }

    private String literals(ResultSet row) throws SQLException {
        List<String> values = new ArrayList<>();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            values.add(literal(row, column));
        }
        return "(" + String.join(", ", values) + ")";
    }

    private String literal(ResultSet row, int column) throws SQLException {
        String text = row.getString(column);
        if (text == null) {
            return "null";
        }
        return switch (row.getMetaData().getColumnType(column)) {
            case Types.BIGINT, Types.INTEGER -> text;
            case Types.BIT, Types.BOOLEAN -> Boolean.toString(row.getBoolean(column));
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                product.literal(
                        isMySql()
                                ? row.getObject(column, LocalDateTime.class).toInstant(ZoneOffset.UTC)
                                : row.getObject(column, OffsetDateTime.class).toInstant());
            default -> "'" + (isMySql() ? text.replace("\\", "\\\\") : text).replace("'", "''") + "'";
        };
    }

    private boolean isMySql() {
        return product == Product.MYSQL || product == Product.MARIADB;
    }
}
