package dev.rowcall.newsletter.sending;

import dev.rowcall.newsletter.ImportOptions;
import dev.rowcall.newsletter.ImportReport;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.NewsletterInfo;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.RecipientInfo;
import dev.rowcall.newsletter.content.MailTemplate;
import dev.rowcall.newsletter.recipients.Mailbox;
import dev.rowcall.newsletter.recipients.RecipientFile;
import dev.rowcall.newsletter.recipients.RecipientImport;
import dev.rowcall.newsletter.recipients.Report;
import dev.rowcall.newsletter.store.ImportRepository;
import dev.rowcall.newsletter.store.NewsletterStore;
import dev.rowcall.newsletter.store.RecipientRepository;
import dev.rowcall.newsletter.store.RefusalRepository;
import dev.rowcall.newsletter.suppression.SuppressionList;
import dev.rowcall.store.Database;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.util.Assert;

/** One database's {@link Newsletters}. It hands each call to the class whose job it is. */
public final class DatabaseNewsletters {
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    private final Database database;
    private final Mails mails;
    private final NewsletterControl control;
    private final TestMails tests;

    public DatabaseNewsletters(Database database, Mails mails, NewsletterControl control, TestMails tests) {
        this.database = database;
        this.mails = mails;
        this.control = control;
        this.tests = tests;
    }

    public long create(NewsletterDraft draft) {
        mails.check(draft);
        return database.write(tx -> NewsletterStore.newsletters(tx).create(draft));
    }

    public Optional<NewsletterDraft> findDraft(long id) {
        return database.read(tx -> new Drafts(mails).find(tx, id));
    }

    public boolean edit(long id, NewsletterDraft draft) {
        mails.check(draft);
        return database.write(tx -> new Drafts(mails).edit(tx, id, draft));
    }

    public ImportReport addRecipients(long id, Iterable<String> addresses) {
        return importWith(id, target -> target.addAll(addresses));
    }

    public ImportReport importRecipients(long id, InputStream file, Charset charset) {
        return importRecipients(id, file, ImportOptions.defaults().withCharset(charset));
    }

    public ImportReport importRecipients(long id, InputStream file, ImportOptions options) {
        return importWith(id, target -> RecipientFile.read(file, options, target));
    }

    public Optional<ImportReport> findImportReport(long id) {
        return database.read(tx -> new ImportRepository(tx).find(id)).map(Report::ofJson);
    }

    public Optional<NewsletterDelivery> preview(long id) {
        return tests.preview(id);
    }

    public void sendTest(long id, String email) {
        Mailbox address = Mailbox.given(email);
        address.asciiAddress();
        tests.send(id, address);
    }

    public boolean start(long id, Instant at) {
        Assert.isTrue(
                at != null && at.isBefore(LATEST), () -> "The send time must be before the year 9999, but is " + at);
        return database.write(tx -> control.start(tx, id, at));
    }

    public boolean pause(long id) {
        return database.write(tx -> control.pause(tx, id));
    }

    public boolean resume(long id) {
        return database.write(tx -> control.resume(tx, id));
    }

    public boolean cancel(long id) {
        return database.write(tx -> control.cancel(tx, id));
    }

    public long retryFailed(long id) {
        return database.write(tx -> control.retryFailed(tx, id));
    }

    public long retryDeferred(long id) {
        return database.write(tx -> control.retryDeferred(tx, id));
    }

    public long failRefused(long id) {
        return database.write(tx -> new RefusalRepository(tx).failAll(id));
    }

    public boolean purge(long id) {
        return new NewsletterPurge(database).purge(id);
    }

    public Optional<NewsletterInfo> find(long id) {
        return database.read(tx -> NewsletterSnapshot.read(tx, id, mails.defaults()));
    }

    public List<Long> latest(int limit) {
        Assert.isTrue(limit > 0, "The limit must be at least 1");
        return database.read(tx -> NewsletterStore.newsletters(tx).latest(limit));
    }

    public void exportResults(long id, OutputStream csv) {
        database.read(tx -> NewsletterStore.newsletters(tx).require(id));
        try {
            ResultsExport.write(database, id, csv);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    public List<RecipientInfo> findAddress(String email) {
        Mailbox address = Mailbox.given(email);
        return database.read(tx ->
                new RecipientRepository(tx).find(NewsletterStore.addresses(tx).ids(address.spellings())));
    }

    public long eraseAddress(String email) {
        Mailbox address = Mailbox.given(email);
        return database.write(tx -> {
            SuppressionList.erase(tx, address.address());
            Imports.erase(tx, address);
            return new RecipientRepository(tx)
                    .delete(NewsletterStore.addresses(tx).ids(address.spellings()));
        });
    }

    private ImportReport importWith(long id, Consumer<RecipientImport> source) {
        return database.write(tx -> {
            Map<String, String> columns = mails.template(
                            NewsletterStore.newsletters(tx).requireForImport(id))
                    .map(MailTemplate::columns)
                    .orElse(Map.of());
            ImportReport report = Imports.run(tx, id, columns, source);
            control.gainedRecipients(tx, id);
            return report;
        });
    }
}
