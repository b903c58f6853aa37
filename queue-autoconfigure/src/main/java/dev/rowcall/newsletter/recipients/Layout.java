package dev.rowcall.newsletter.recipients;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Where a recipient file's rows begin and what their columns mean, as read with one separator.
 *
 * @param headed whether a heading names the address column
 */
record Layout(char separator, long firstLine, Columns columns, boolean headed, int width) {

    /** A known heading counts most. After that, the right separator is the one that finds more columns. */
    static final Comparator<Layout> LIKELIHOOD =
            Comparator.comparing(Layout::headed).thenComparingInt(Layout::width);

    /** It ends like a domain, as no heading does. */
    private static final Pattern MEANT_AS_ADDRESS = Pattern.compile("\\S+( \\S+){0,2}\\.\\p{Alpha}{2,6}");

    static Optional<Layout> find(char separator, List<Line> lines) {
        return byHeading(separator, lines).or(() -> byContent(separator, lines));
    }

    /** A title may hold an address, or the word "Email". The header is the last such line before the addresses. */
    private static Optional<Layout> byHeading(char separator, List<Line> lines) {
        Layout found = null;
        for (Line line : lines) {
            boolean hasAddress = line.cells().stream().anyMatch(cell -> cell.contains("@"));
            if (hasAddress && found != null) {
                break;
            }
            Optional<Integer> column = hasAddress ? Optional.empty() : Columns.addressHeading(line.cells());
            if (column.isPresent()) {
                Columns columns = Columns.headed(line.cells(), column.get());
                found = new Layout(
                        separator,
                        line.number() + 1,
                        columns,
                        true,
                        line.cells().size());
            }
        }
        return Optional.ofNullable(found);
    }

    private static Optional<Layout> byContent(char separator, List<Line> lines) {
        for (int i = 0; i < lines.size(); i++) {
            List<Integer> addresses = lines.get(i).addressColumns();
            if (!addresses.isEmpty()) {
                return Optional.of(startingNear(separator, lines, i, addresses.get(0)));
            }
        }
        return Optional.empty();
    }

    private static boolean isHeader(List<String> cells, int column) {
        return column < cells.size()
                && !cells.get(column).isEmpty()
                && !isMistyped(cells, column)
                && IntStream.range(0, cells.size())
                        .anyMatch(other -> other != column && isAboutConsent(cells.get(other)));
    }

    private static boolean isAboutConsent(String heading) {
        return !EnumSet.of(ColumnTopic.UNKNOWN, ColumnTopic.OTHER, ColumnTopic.PLAN)
                .contains(ColumnTopic.of(heading));
    }

    private static boolean isMistyped(List<String> cells, int column) {
        return String.join("", cells).contains("@")
                || (column < cells.size()
                        && cells.get(column).length() < 100
                        && MEANT_AS_ADDRESS.matcher(cells.get(column)).matches());
    }

    private static Layout startingNear(char separator, List<Line> lines, int firstValid, int column) {
        // Odd rows may lie between the header and the first valid address. Missing it would lose a column about
        // consent.
        Optional<Line> header = lines.subList(0, firstValid).stream()
                .filter(line -> isHeader(line.cells(), column))
                .max(Comparator.comparingLong(line ->
                        line.cells().stream().filter(Layout::isAboutConsent).count()));
        if (header.isPresent()) {
            List<String> headings = header.get().cells();
            return new Layout(
                    separator, header.get().number() + 1, Columns.headed(headings, column), false, headings.size());
        }
        // Mistyped addresses above the first valid one are rows to report, not a title to skip.
        int first = firstValid;
        while (first > 0 && isMistyped(lines.get(first - 1).cells(), column)) {
            first--;
        }
        List<String> row = lines.get(firstValid).cells();
        List<String> above = first > 0 ? lines.get(first - 1).cells() : List.of();
        boolean unknownHeadings = above.size() == row.size()
                && !above.get(column).isEmpty()
                && above.stream().filter(cell -> !cell.isEmpty()).count() >= Math.min(2, row.size());
        Columns columns = unknownHeadings ? Columns.headed(above, column) : Columns.bare(row, column);
        return new Layout(separator, lines.get(first).number(), columns, false, row.size());
    }
}
