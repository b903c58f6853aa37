package dev.rowcall.newsletter.recipients;

import dev.rowcall.newsletter.ImportReport;
import dev.rowcall.newsletter.RecipientFileException;
import dev.rowcall.store.Inserts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stores recipients a chunk at a time and keeps count. The database finds the duplicates, so memory stays flat. */
public final class RecipientImport {

    private static final int MAX_ROWS = 5_000_000;
    private static final int MAX_NAME = 1_000;
    private static final int CHUNK = 2_000;
    private static final int MAX_PROBLEMS = 1_000;

    private record Pending(long line, Mailbox mailbox) {}

    private record Report(long added, long duplicates, long invalid, long suppressed, List<Problem> problems)
            implements ImportReport {}

    private final Function<List<Inserts.NewRecipient>, Set<String>> insert;
    private final List<Pending> chunk = new ArrayList<>();
    private final NavigableMap<Long, String> problems = new TreeMap<>();
    private long rows;
    private long added;
    private long duplicates;
    private long suppressed;

    /** Takes a function that inserts the recipients that are new and returns their addresses. */
    public RecipientImport(Function<List<Inserts.NewRecipient>, Set<String>> insert) {
        this.insert = insert;
    }

    public void add(long line, Mailbox mailbox) {
        count(line);
        Optional<String> problem = mailbox.problem().or(() -> nameProblem(mailbox.name()));
        if (problem.isPresent()) {
            report(line, problem.get());
            return;
        }
        chunk.add(new Pending(line, mailbox));
        if (chunk.size() == CHUNK) {
            flush();
        }
    }

    void suppress(long line) {
        count(line);
        suppressed++;
    }

    boolean isEmpty() {
        return rows == 0;
    }

    public ImportReport finish() {
        flush();
        List<ImportReport.Problem> listed = problems.entrySet().stream()
                .map(problem -> new ImportReport.Problem(problem.getKey(), problem.getValue()))
                .toList();
        return new Report(added, duplicates, rows - added - duplicates - suppressed, suppressed, listed);
    }

    private void count(long line) {
        if (++rows > MAX_ROWS) {
            throw new RecipientFileException(
                    "Line %d is past the limit of %d rows. Split the list".formatted(line, MAX_ROWS));
        }
    }

    private void flush() {
        if (chunk.isEmpty()) {
            return;
        }
        Set<String> inserted = new HashSet<>(insert.apply(chunk.stream()
                .map(row -> new Inserts.NewRecipient(
                        row.mailbox().address(), row.mailbox().name()))
                .toList()));
        for (Pending row : chunk) {
            if (inserted.remove(row.mailbox().address())) {
                added++;
            } else {
                duplicates++;
                report(row.line(), row.mailbox().quoted() + " is a duplicate");
            }
        }
        chunk.clear();
    }

    private void report(long line, String reason) {
        problems.put(line, reason);
        if (problems.size() > MAX_PROBLEMS) {
            problems.pollLastEntry();
        }
    }

    private static Optional<String> nameProblem(@Nullable String name) {
        return name != null && (name.length() > MAX_NAME || name.indexOf('\0') >= 0)
                ? Optional.of("The name has more than " + MAX_NAME + " characters, or a NUL character")
                : Optional.empty();
    }
}
