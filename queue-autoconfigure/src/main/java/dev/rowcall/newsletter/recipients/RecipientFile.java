package dev.rowcall.newsletter.recipients;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.rowcall.newsletter.ImportOptions;
import dev.rowcall.newsletter.RecipientFileException;
import dev.rowcall.task.Errors;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Streams a CSV or text file of recipients. Its first lines decide the separator and the columns. */
public final class RecipientFile {

    private static final int MAX_LINE = 64 * 1024;
    private static final int SAMPLE_BYTES = 256 * 1024;
    private static final int SAMPLE_LINES = 100;

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final List<String> WORKBOOK_SIGNATURES = List.of("504b0304", "d0cf11e0");
    private static final Pattern LINE_IN_MESSAGE = Pattern.compile("line (\\d+)");

    private final Charset charset;

    private RecipientFile(Charset charset) {
        this.charset = charset;
    }

    /** Hands every row that is not empty to the import, and closes the stream. */
    public static void read(InputStream file, ImportOptions options, RecipientImport target) {
        try (file;
                Rereadable in = new Rereadable(file, SAMPLE_BYTES)) {
            RecipientFile reader = new RecipientFile(options.charset());
            Layout layout = reader.layoutOf(in.start());
            layout.columns().overrule(options);
            reader.readRows(in, layout, target);
            if (target.isEmpty()) {
                throw new RecipientFileException("The file has a header, but no rows under it");
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /**
     * Up to three readings. The last row may be the one that shows a column to be about consent, or that marks an address
     * which an earlier row lists without a mark.
     */
    private void readRows(Rereadable in, Layout layout, RecipientImport target) throws IOException {
        Columns columns = layout.columns();
        Function<List<String>, Map<String, String>> fields = columns.fieldReader(target.wantedColumns());
        List<Column> undecided = columns.undecided();
        if (!undecided.isEmpty()) {
            forEachRow(in.open(true), layout, (row, line) -> undecided.forEach(column -> column.survey(line.cells())));
        }
        BitSet marked = new BitSet();
        if (columns.decide()) {
            forEachRow(
                    in.open(true),
                    layout,
                    (row, line) -> columns.leaveOut(line.cells()).ifPresent(reason -> {
                        marked.set(row);
                        target.suppress(line.number(), columns.mailbox(line.cells()), reason);
                    }));
        }
        forEachRow(in.open(false), layout, (row, line) -> {
            if (marked.get(row)) {
                return;
            }
            if (columns.mayHideANo(line.cells())) {
                target.suppress(
                        line.number(),
                        columns.mailbox(line.cells()),
                        "its row has more cells than the file has columns, so its consent cannot be read");
            } else {
                columns.countNoes(line.cells());
                target.add(line.number(), columns.mailbox(line.cells()), fields.apply(line.cells()));
            }
        });
        target.readBy(columns.report());
    }

    /** The action gets each row's number among those that are not empty. */
    private void forEachRow(InputStream in, Layout layout, BiConsumer<Integer, Line> action) {
        int rows = 0;
        try {
            for (CsvRecord record :
                    csv(layout.separator()).allowUnclosedQuote(false).ofCsvRecord(in, charset)) {
                Line line = decoded(line(record));
                if (line.number() < layout.firstLine() || line.isEmpty()) {
                    continue;
                }
                if (line.cells().size() > (layout.headed() ? layout.width() : 1)
                        && line.addressColumns().size() > 1) {
                    throw new RecipientFileException(("Line %d holds several addresses. Put each on a line of its own,"
                                    + " or add a header that calls the right column Email")
                            .formatted(line.number()));
                }
                RecipientImport.checkLimit(++rows, line.number());
                action.accept(rows, line);
            }
        } catch (CsvParseException error) {
            throw new RecipientFileException(explain(error), error);
        }
    }

    private Layout layoutOf(byte[] sample) {
        if (WORKBOOK_SIGNATURES.contains(HexFormat.of().formatHex(sample, 0, Math.min(4, sample.length)))) {
            throw new RecipientFileException("This is a workbook or a ZIP archive. Save the sheet as \"CSV UTF-8\","
                    + " or unpack the archive, and upload the CSV file");
        }
        Map<Character, List<Line>> readings = new LinkedHashMap<>();
        SEPARATORS.forEach(separator -> readings.put(separator, firstLines(sample, separator)));
        return readings.entrySet().stream()
                .flatMap(reading -> Layout.find(reading.getKey(), reading.getValue()).stream())
                .max(Layout.LIKELIHOOD)
                .orElseThrow(() -> noAddresses(sample, readings.values()));
    }

    private List<Line> firstLines(byte[] sample, char separator) {
        List<Line> lines = new ArrayList<>();
        try {
            csv(separator).ofCsvRecord(new ByteArrayInputStream(sample), charset).stream()
                    .map(RecipientFile::line)
                    .filter(line -> !line.isEmpty())
                    .limit(SAMPLE_LINES)
                    .forEach(lines::add);
            return lines;
        } catch (CsvParseException wrongSeparatorOrBadFile) {
            // The lines before it still tell the layout. If the file is at fault, reading it in full says so.
            return lines;
        }
    }

    private RecipientFileException noAddresses(byte[] sample, Collection<List<Line>> readings) {
        Optional<Line> widest = readings.stream()
                .flatMap(List::stream)
                .map(this::decoded)
                .max(Comparator.comparingInt(line -> line.cells().size()));
        if (widest.isEmpty()) {
            return new RecipientFileException(
                    sample.length > MAX_LINE || new String(sample, StandardCharsets.ISO_8859_1).contains("\"")
                            ? "Line 1 has a stray quote, or more than " + MAX_LINE + " characters"
                            : "The file is empty");
        }
        return new RecipientFileException("The file has no address column. Its columns are "
                + Columns.quoted(widest.get().cells()) + ". Call the one with the addresses Email");
    }

    /** The reader replaces what it cannot decode.  */
    private Line decoded(Line line) {
        if (line.cells().stream().anyMatch(cell -> cell.indexOf('\0') >= 0)) {
            throw new RecipientFileException(
                    "Line %d has a NUL character, as UTF-16 without a byte-order mark does. Save the file as \"CSV UTF-8\""
                            .formatted(line.number()));
        }
        if (line.cells().stream().anyMatch(cell -> cell.indexOf('\uFFFD') >= 0)) {
            throw new RecipientFileException(("Line %d is not %s text. Save the file as \"CSV UTF-8\", or give its"
                            + " charset, such as windows-1252")
                    .formatted(line.number(), charset.name()));
        }
        return line;
    }

    private static String explain(CsvParseException error) {
        String detail = Errors.summary(error);
        Matcher number = LINE_IN_MESSAGE.matcher(String.valueOf(error.getMessage()));
        String line = number.find() ? number.group(1) : "1";
        if (detail.contains("Unclosed quoted field")) {
            return "A quote opened on line " + line + " is never closed. Close or remove it";
        }
        if (detail.contains("closing quote")) {
            return "The row on line " + line + " goes on after a closing quote. Check that its quotes come in pairs";
        }
        return "The row on line %s has more than %d characters or too many columns, or a quote there is never closed"
                .formatted(line, MAX_LINE);
    }

    private static Line line(CsvRecord record) {
        return new Line(
                record.getStartingLineNumber(),
                record.getFields().stream().map(Mailbox::trim).toList());
    }

    private static CsvReader.CsvReaderBuilder csv(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .trimWhitespacesAroundQuotes(separator != '\t')
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(MAX_LINE);
    }
}
