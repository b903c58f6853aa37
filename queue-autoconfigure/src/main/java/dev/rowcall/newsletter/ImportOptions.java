package dev.rowcall.newsletter;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a recipient file is read, where Rowcall's own reading is not wanted. Immutable.
 *
 * <p>A column is named by its heading, in any letter case, or by its position, as in {@code #3}. The import refuses a
 * file that has no such column.
 */
public final class ImportOptions {
    private static final ImportOptions DEFAULTS = new ImportOptions(StandardCharsets.UTF_8, Map.of(), Map.of());

    private final Charset charset;
    private final Map<String, ColumnRole> roles;
    private final Map<String, Map<String, Boolean>> values;

    private ImportOptions(Charset charset, Map<String, ColumnRole> roles, Map<String, Map<String, Boolean>> values) {
        this.charset = charset;
        this.roles = roles;
        this.values = values;
    }

    /** UTF-8, with every column read by its heading and its values. */
    public static ImportOptions defaults() {
        return DEFAULTS;
    }

    /** For a file with no byte-order mark. */
    public ImportOptions withCharset(Charset charset) {
        return new ImportOptions(given("charset", charset), roles, values);
    }

    public ImportOptions withColumn(String column, ColumnRole role) {
        return new ImportOptions(charset, with(roles, given("column", column), given("role", role)), values);
    }

    /** Mails the rows with this value in the column, in any letter case, or leaves them out, whatever its role. */
    public ImportOptions withValue(String column, String value, boolean mailed) {
        Map<String, Boolean> ofColumn =
                with(values.getOrDefault(given("column", column), Map.of()), given("value", value), mailed);
        return new ImportOptions(charset, roles, with(values, column, ofColumn));
    }

    public Charset charset() {
        return charset;
    }

    public Map<String, ColumnRole> roles() {
        return roles;
    }

    /** By column, whether a value's rows are mailed. */
    public Map<String, Map<String, Boolean>> values() {
        return values;
    }

    private static <T> Map<String, T> with(Map<String, T> map, String key, T value) {
        Map<String, T> more = new LinkedHashMap<>(map);
        more.put(key, value);
        return Collections.unmodifiableMap(more);
    }

    private static <T> T given(String what, @Nullable T value) {
        if (value == null) {
            throw new IllegalArgumentException("The " + what + " is null");
        }
        return value;
    }
}
