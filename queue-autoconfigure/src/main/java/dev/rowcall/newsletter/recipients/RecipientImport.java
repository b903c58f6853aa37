package dev.rowcall.newsletter.recipients;

import dev.rowcall.newsletter.ImportReport;
import dev.rowcall.newsletter.RecipientFileException;
import dev.rowcall.newsletter.content.MailTemplate;
import dev.rowcall.newsletter.recipients.Report.Row;
import dev.rowcall.newsletter.store.Addressee;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.util.Assert;
import tools.jackson.databind.json.JsonMapper;

/** Stores recipients a chunk at a time and keeps count. The database finds the duplicates, so memory stays flat. */
public final class RecipientImport {
    private static final int MAX_ROWS = 5_000_000;
    private static final int MAX_VALUE = 1_000;
    private static final int CHUNK = 2_000;
    private static final int CHUNK_CHARACTERS = 4 * 1024 * 1024;
    private static final int MAX_PROBLEMS = 1_000;

    private record Pending(long line, Addressee recipient) {}

    private final RecipientSink sink;
    private final Map<String, String> wantedColumns;
    private final List<Pending> chunk = new ArrayList<>();
    private final NavigableMap<Long, ImportReport.Problem> problems = new TreeMap<>();

    private final NavigableMap<Long, ImportReport.Problem> leftOut = new TreeMap<>();
    private final Map<String, String> marked = new LinkedHashMap<>();

    private List<ImportReport.Column> columns = List.of();
    private int chunkCharacters;

    private long rows;
    private long added;
    private long duplicates;
    private long suppressed;

    /** Takes the columns that the newsletter's template uses, as {@link MailTemplate#columns()} gives them. */
    public RecipientImport(RecipientSink sink, Map<String, String> wantedColumns) {
        this.sink = sink;
        this.wantedColumns = wantedColumns;
    }

    /** Adds addresses that come with no columns. */
    public void addAll(Iterable<String> addresses) {
        Assert.isTrue(
                wantedColumns.isEmpty(),
                () -> "The newsletter uses the fields " + wantedColumns.values()
                        + ", which addresses alone do not have. Import a file with those columns, or keep to name, email and unsubscribeUrl");
        for (String address : addresses) {
            add(rows + 1, Mailbox.split(Objects.toString(address, "")), Map.of());
        }
    }

    public Report finish() {
        flush();
        return new Report(
                added,
                duplicates,
                rows - added - duplicates - suppressed,
                suppressed,
                List.copyOf(problems.values()),
                List.copyOf(leftOut.values()),
                columns);
    }

    static void checkLimit(long rows, long line) {
        if (rows > MAX_ROWS) {
            throw new RecipientFileException(
                    "Line %d is past the limit of %d rows. Split the list".formatted(line, MAX_ROWS));
        }
    }

    void readBy(List<ImportReport.Column> read) {
        columns = read;
    }

    Map<String, String> wantedColumns() {
        return wantedColumns;
    }

    void add(long line, Mailbox mailbox, Map<String, String> fields) {
        checkLimit(++rows, line);
        Optional<String> problem = mailbox.problem().or(() -> valueProblem(mailbox, fields));
        if (problem.isPresent()) {
            report(new Row(line, mailbox.address(), problem.get()));
            return;
        }
        String json = fields.isEmpty() ? null : JsonMapper.shared().writeValueAsString(fields);
        chunk.add(new Pending(line, new Addressee(mailbox.address(), mailbox.name(), json)));
        chunkCharacters += json == null ? 0 : json.length();
        if (chunk.size() == CHUNK || chunkCharacters > CHUNK_CHARACTERS) {
            flush();
        }
    }

    /** Best called before all rows that are added, since one of those may list the same address without the mark. */
    void suppress(long line, Mailbox mailbox, String reason) {
        note(leftOut, new Row(line, mailbox.address(), mailbox.quoted() + " is left out, because " + reason));
        checkLimit(++rows, line);
        suppressed++;
        if (mailbox.problem().isEmpty()) {
            marked.putIfAbsent(mailbox.address(), "Left out, because " + reason);
        }
        if (marked.size() == CHUNK) {
            flushMarked();
        }
    }

    boolean isEmpty() {
        return rows == 0;
    }

    private void flush() {
        flushMarked();
        if (chunk.isEmpty()) {
            return;
        }
        Map<String, String> listed = sink.suppressed(
                chunk.stream().map(row -> row.recipient().email()).toList());
        List<Pending> wanted = new ArrayList<>();
        for (Pending row : chunk) {
            String reason = listed.get(row.recipient().email());
            if (reason == null) {
                wanted.add(row);
            } else {
                suppressed++;
                String address = row.recipient().email();
                note(leftOut, new Row(row.line(), address, Mailbox.quote(address) + " " + reason));
            }
        }
        sink.skip(listed);
        Set<String> inserted = new HashSet<>(
                sink.insert(wanted.stream().map(Pending::recipient).toList()));
        for (Pending row : wanted) {
            String address = row.recipient().email();
            if (inserted.remove(address)) {
                added++;
            } else {
                duplicates++;
                report(new Row(row.line(), address, Mailbox.quote(address) + " is a duplicate"));
            }
        }
        chunk.clear();
        chunkCharacters = 0;
    }

    private void flushMarked() {
        if (!marked.isEmpty()) {
            sink.withdraw(marked);
            marked.clear();
        }
    }

    private void report(Row row) {
        note(problems, row);
        note(leftOut, row);
    }

    private static void note(NavigableMap<Long, ImportReport.Problem> first, Row row) {
        first.put(row.line(), row);
        if (first.size() > MAX_PROBLEMS) {
            first.pollLastEntry();
        }
    }

    private static Optional<String> valueProblem(Mailbox mailbox, Map<String, String> fields) {
        return Stream.concat(Stream.ofNullable(mailbox.name()), fields.values().stream())
                .filter(value -> value.length() > MAX_VALUE || value.indexOf('\0') >= 0)
                .findAny()
                .map(value -> "The name, or a column that the mail uses, has more than " + MAX_VALUE
                        + " characters or a NUL");
    }
}
