package dev.rowcall.newsletter.recipients;

import dev.rowcall.newsletter.ColumnRole;
import dev.rowcall.newsletter.ImportReport;
import dev.rowcall.task.Problem;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.json.JsonMapper;

/** An import's report. Its JSON is stored, so the names of its parts must stay. */
public record Report(
        long added,
        long duplicates,
        long invalid,
        long suppressed,
        @JsonDeserialize(contentAs = Row.class) List<Problem> problems,
        @JsonDeserialize(contentAs = Row.class) List<Problem> leftOut,
        @JsonDeserialize(contentAs = ReadColumn.class) List<ImportReport.Column> columns)
        implements ImportReport {

    record Row(long line, String address, String reason) implements Problem {}

    record ReadColumn(String heading, ColumnRole role, Map<String, Long> leftOutByValue, long addedWithNo)
            implements ImportReport.Column {}

    public static Report ofJson(String json) {
        return JsonMapper.shared().readValue(json, Report.class);
    }

    /** In ASCII, which a database of any encoding can hold. */
    public String json() {
        return JsonMapper.shared()
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(this);
    }

    /** Returns the addresses that it names. */
    public List<String> addresses() {
        return Stream.concat(problems.stream(), leftOut.stream())
                .map(row -> ((Row) row).address())
                .distinct()
                .toList();
    }

    public Report without(Predicate<String> erased) {
        return new Report(
                added, duplicates, invalid, suppressed, without(problems, erased), without(leftOut, erased), columns);
    }

    private static List<Problem> without(List<Problem> rows, Predicate<String> erased) {
        return rows.stream()
                .map(row -> erased.test(((Row) row).address())
                        ? new Row(row.line(), "", "Its address has been erased")
                        : row)
                .toList();
    }
}
