package dev.rowcall.newsletter.table;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.newsletter.ImportReport;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.NewsletterProgress;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.recipients.Mailbox;
import dev.rowcall.newsletter.recipients.RecipientFile;
import dev.rowcall.newsletter.recipients.RecipientImport;
import dev.rowcall.store.Database;
import dev.rowcall.store.Tx;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.util.Assert;

/** The {@link Newsletters} bean. */
public final class DatabaseNewsletters implements Newsletters {

    /** The send time becomes now unless it lies ahead, so that wait times do not count the time spent as a draft. */
    private static final String OPEN = """
            update RowcallNewsletter n
            set n.status = trim(case when exists (select 1 from RowcallRecipient r where r.lane = n.id)
                                then 'NOT_SENT' else 'SENT' end),
                n.statusDate = instant,
                n.sendAt = case when n.sendAt > instant then n.sendAt else instant end
            where n.id = :id and n.status = '%s'
            """;

    /** SENT counts as unfinished while recipients that were added late are still open. */
    private static final String CLOSE = """
            update RowcallNewsletter n set n.status = '%s', n.statusDate = instant
            where n.id = :id and (n.status in (%s) or n.status = 'SENT'
                and exists (select 1 from RowcallRecipient r where r.lane = n.id and r.status = 'NOT_SENT'))
            """;

    private final Database database;
    private final Engine engine;
    private final NewsletterDefaults defaults;

    public DatabaseNewsletters(Database database, Engine engine, NewsletterDefaults defaults) {
        this.database = database;
        this.engine = engine;
        this.defaults = defaults;
    }

    @Override
    public long create(NewsletterDraft draft) {
        draft.from().map(Mailbox::split).ifPresent(Mailbox::asciiAddress);
        return database.write(tx -> database.dialect()
                .inserts()
                .newsletter(tx, draft.content(), draft.subject(), draft.from().orElse(null)));
    }

    @Override
    public ImportReport addRecipients(long id, Iterable<String> addresses) {
        return importWith(id, target -> {
            long position = 0;
            for (String address : addresses) {
                target.add(++position, Mailbox.split(Objects.toString(address, "")));
            }
        });
    }

    @Override
    public ImportReport importRecipients(long id, InputStream file, Charset charset) {
        return importWith(id, target -> RecipientFile.read(file, charset, target));
    }

    @Override
    public boolean start(long id) {
        return open(id, NewsletterStatus.DRAFT);
    }

    @Override
    public boolean pause(long id) {
        return database.write(tx -> changes(tx, CLOSE.formatted("PAUSED", "'NOT_SENT', 'PROCESSING'"), id));
    }

    @Override
    public boolean resume(long id) {
        return open(id, NewsletterStatus.PAUSED);
    }

    @Override
    public boolean cancel(long id) {
        return database.write(
                tx -> changes(tx, CLOSE.formatted("CANCELLED", "'DRAFT', 'NOT_SENT', 'PROCESSING', 'PAUSED'"), id));
    }

    @Override
    public boolean purge(long id) {
        return new NewsletterPurge(database).purge(id);
    }

    @Override
    public Optional<NewsletterProgress> progress(long id) {
        return database.read(tx -> Progress.read(tx, id, defaults));
    }

    @Override
    public List<Long> latest(int limit) {
        Assert.isTrue(limit > 0, "The limit must be at least 1");
        return database.read(tx -> tx.jpa()
                .createQuery("select n.id from RowcallNewsletter n order by n.id desc", Long.class)
                .setMaxResults(limit)
                .getResultList());
    }

    private boolean open(long id, NewsletterStatus from) {
        return database.write(tx -> {
            announce(tx, id);
            return changes(tx, OPEN.formatted(from), id);
        });
    }

    private ImportReport importWith(long id, Consumer<RecipientImport> source) {
        return database.write(tx -> {
            boolean exists = !tx.jpa()
                    .createQuery("select n.id from RowcallNewsletter n where n.id = :id", Long.class)
                    .setParameter("id", id)
                    .getResultList()
                    .isEmpty();
            Assert.isTrue(exists, () -> "There is no newsletter " + id);
            announce(tx, id);
            RecipientImport target =
                    new RecipientImport(chunk -> database.dialect().inserts().recipients(tx, id, chunk));
            return tx.allOrNothing(() -> {
                source.accept(target);
                return target.finish();
            });
        });
    }

    private void announce(Tx tx, long id) {
        tx.afterCommit(() -> engine.announce(Hint.due(QUEUE, id, Position.START)));
    }

    private static boolean changes(Tx tx, String update, long id) {
        return tx.jpa().createQuery(update).setParameter("id", id).executeUpdate() == 1;
    }
}
