package dev.rowcall.sample;

import dev.rowcall.newsletter.ColumnRole;
import dev.rowcall.newsletter.ImportOptions;
import dev.rowcall.newsletter.ImportReport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.springframework.util.Assert;
import org.springframework.util.MultiValueMap;

/** What a draft's page shows of how its file was read, and what the form sends back. A column is named by its position. */
record ColumnChoices(ImportReport report, ImportOptions options) {

    /**
     * One column.
     *
     * @param ticked the values that are mailed after all
     * @param open whether its rows that say no would be mailed, and nobody has said that this is right
     */
    public record Line(String name, ImportReport.Column column, List<String> ticked, boolean open) {}

    List<Line> lines() {
        return IntStream.range(0, report.columns().size())
                .mapToObj(index -> {
                    String name = "#" + (index + 1);
                    ImportReport.Column column = report.columns().get(index);
                    return new Line(
                            name,
                            column,
                            List.copyOf(options.values()
                                    .getOrDefault(name, Map.of())
                                    .keySet()),
                            column.addedWithNo() > 0 && !options.roles().containsKey(name));
                })
                .toList();
    }

    /** Throws if the form leaves a question open. */
    void requireAnswers(MultiValueMap<String, String> form) {
        lines().forEach(line -> Assert.isTrue(
                !line.open() || !roleIn(form, line).isEmpty(),
                () -> "Nothing was sent. Say first what the column '%s' is about, since %d of its rows say no"
                        .formatted(line.column().heading(), line.column().addedWithNo())));
    }

    /** Whether the form asks for other recipients than the draft has. */
    boolean isChangedBy(MultiValueMap<String, String> form) {
        return lines().stream()
                .anyMatch(line -> !ticksIn(form, line).equals(line.ticked())
                        || readsDifferently(roleIn(form, line), line.column().role()));
    }

    ImportOptions optionsIn(MultiValueMap<String, String> form) {
        Map<String, ColumnRole> roles = new LinkedHashMap<>(options.roles());
        ImportOptions chosen = ImportOptions.defaults().withCharset(options.charset());
        for (Line line : lines()) {
            String role = roleIn(form, line);
            if (!role.isEmpty()
                    && (line.open() || ColumnRole.valueOf(role) != line.column().role())) {
                roles.put(line.name(), ColumnRole.valueOf(role));
            }
            for (String value : ticksIn(form, line)) {
                chosen = chosen.withValue(line.name(), value, true);
            }
        }
        if (roles.containsValue(ColumnRole.NAME)) {
            // Options that name one part of the name name them all.
            lines().stream()
                    .filter(line -> roleIn(form, line).equals(ColumnRole.NAME.name()))
                    .forEach(line -> roles.put(line.name(), ColumnRole.NAME));
        }
        for (Map.Entry<String, ColumnRole> role : roles.entrySet()) {
            chosen = chosen.withColumn(role.getKey(), role.getValue());
        }
        return chosen;
    }

    private static boolean readsDifferently(String chosen, ColumnRole role) {
        List<String> alike = List.of(ColumnRole.OTHER.name(), ColumnRole.UNREAD.name());
        return !chosen.isEmpty() && !chosen.equals(role.name()) && !alike.containsAll(List.of(chosen, role.name()));
    }

    private static String roleIn(MultiValueMap<String, String> form, Line line) {
        return Objects.toString(form.getFirst("role" + line.name()), "");
    }

    private static List<String> ticksIn(MultiValueMap<String, String> form, Line line) {
        return form.getOrDefault("mail" + line.name(), List.of());
    }
}
