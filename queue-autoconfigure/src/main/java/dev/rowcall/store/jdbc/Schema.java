package dev.rowcall.store.jdbc;

/** The schema that holds Rowcall's tables, spelled as the database stores it. */
public record Schema(String name) {

    public String quoted() {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public String qualify(String table) {
        return quoted() + "." + table;
    }
}
