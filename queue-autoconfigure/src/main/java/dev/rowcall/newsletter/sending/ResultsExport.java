package dev.rowcall.newsletter.sending;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.rowcall.newsletter.RecipientInfo;
import dev.rowcall.newsletter.RecipientStatus;
import dev.rowcall.newsletter.store.NewsletterStore;
import dev.rowcall.store.Database;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a newsletter's recipients as CSV, a page at a time. */
public final class ResultsExport {
    private static final int PAGE = 5_000;

    /** Where a cell could begin with a formula, also in a spreadsheet that splits at semicolons or tabs. */
    private static final Pattern FORMULA = Pattern.compile("(^|[;\\t\\r\\n])(?=[ \"]{0,20}[=+\\-@\\uFF1D\\t\\r])");

    private ResultsExport() {}

    static void write(Database database, long id, OutputStream out) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        // The byte-order mark tells Excel that it is UTF-8.
        text.write('\uFEFF');
        CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.REQUIRED).build(text);
        csv.writeRecord("email", "name", "status", "status_date", "attempts", "last_error");
        for (List<RecipientInfo> page = page(database, id, null);
                !page.isEmpty();
                page = page(database, id, page.get(page.size() - 1).email())) {
            for (RecipientInfo recipient : page) {
                csv.writeRecord(
                        inert(recipient.email()),
                        inert(recipient.name().orElse("")),
                        recipient.status().name(),
                        recipient.statusDate().map(Instant::toString).orElse(""),
                        Integer.toString(recipient.attempts()),
                        inert(recipient
                                .lastError()
                                .filter(error -> recipient.status() != RecipientStatus.SENT
                                        || error.startsWith("Possible duplicate"))
                                .orElse("")));
            }
        }
        csv.flush();
    }

    private static List<RecipientInfo> page(Database database, long id, @Nullable String after) {
        return database.read(tx -> NewsletterStore.addresses(tx).pageAfter(id, after, PAGE));
    }

    private static String inert(String cell) {
        return FORMULA.matcher(cell).replaceAll("$1'");
    }
}
