package dev.rowcall.harness;

import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.ConnectionCallback;

/** Searches all that a database has stored. */
public final class Tables {
    private Tables() {}

    /** The names of Rowcall's tables in which some value has the text. */
    public static Set<String> containing(App app, String text) {
        List<String> names = app.jdbc().execute((ConnectionCallback<List<String>>) connection -> {
            try (ResultSet tables =
                    connection.getMetaData().getTables(connection.getCatalog(), connection.getSchema(), "%", null)) {
                List<String> found = new ArrayList<>();
                while (tables.next()) {
                    if (tables.getString("TABLE_TYPE") != null
                            && tables.getString("TABLE_TYPE").endsWith("TABLE")) {
                        found.add(tables.getString("TABLE_NAME").toLowerCase(Locale.ROOT));
                    }
                }
                return found;
            }
        });
        return names.stream()
                .filter(name -> name.startsWith("rowcall_"))
                .filter(name -> app.jdbc()
                        .queryForList("select * from " + name)
                        .toString()
                        .contains(text))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
