package dev.rowcall.store.jdbc;

/** The schema that holds Rowcall's tables, spelled as the database stores it. */
public record Schema(String name, Syntax syntax) {

    public String quoted() {
        return syntax.quote() + name.replace(syntax.quote(), syntax.quote().repeat(2)) + syntax.quote();
    }

    public String qualify(String table) {
        return quoted() + "." + table;
    }
}
