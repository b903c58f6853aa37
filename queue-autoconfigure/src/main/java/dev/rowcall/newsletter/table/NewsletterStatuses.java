package dev.rowcall.newsletter.table;

import dev.rowcall.engine.Chore;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.Outcome;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.store.Database;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps {@code newsletter_status} in step with the recipients, for programs that read the table. Sending never depends
 * on it: recipients are due under all three of the statuses that it sets.
 */
public final class NewsletterStatuses implements EngineObserver {

    private static final Duration AFTER_ACTIVITY = Duration.ofMillis(250);
    private static final Duration WHEN_IDLE = Duration.ofSeconds(5);

    /** One test per status, since each has an index of its own. */
    private static final String HAS =
            "exists (select 1 from RowcallRecipient r where r.lane = n.id and r.status = '%s')";

    private static final String WAITING = HAS.formatted("NOT_SENT");
    private static final String RUNNING = HAS.formatted("PROCESSING");
    private static final String ENDED =
            Stream.of("SENT", "FAILED", "SKIPPED").map(HAS::formatted).collect(Collectors.joining(" or ", "(", ")"));

    /** With no recipients it stays as it is: another program may be about to add them. */
    private static final String DERIVED = """
            case when %1$s then case when %3$s or %2$s then 'PROCESSING' else 'NOT_SENT' end
                 when %2$s then 'PROCESSING'
                 when %3$s then 'SENT'
                 else n.status end
            """.formatted(WAITING, RUNNING, ENDED);

    private static final String UPDATE = """
            update RowcallNewsletter n set n.status = %1$s, n.statusDate = instant
            where (n.status in ('NOT_SENT', 'PROCESSING') or n.status = 'SENT' and (n.id in :active))
              and n.status <> %1$s
            """.formatted(DERIVED);

    private final Database database;
    private final RecipientTable table;
    private final Chore chore = new Chore("newsletter-status", this::runOnce);

    public NewsletterStatuses(Database database, RecipientTable table) {
        this.database = database;
        this.table = table;
    }

    public Chore chore() {
        return chore;
    }

    @Override
    public void claimed(String queue, int rows) {
        noteActivity(queue);
    }

    @Override
    public void settled(String queue, Outcome outcome, int rows) {
        noteActivity(queue);
    }

    private void noteActivity(String queue) {
        if (queue.equals(Newsletters.QUEUE)) {
            chore.runWithin(AFTER_ACTIVITY);
        }
    }

    private Duration runOnce() {
        database.inEngineTransaction(tx -> {
            // Only a SENT newsletter with open recipients can have changed, and there may be years of the others.
            Set<Long> active = new HashSet<>(tx.jpa()
                    .createQuery(
                            "select distinct r.lane from RowcallRecipient r where r.status = 'PROCESSING'", Long.class)
                    .getResultList());
            database.dialect().poll(tx, table, List.of(Newsletters.QUEUE)).forEach(hint -> active.add(hint.lane()));
            return tx.jpa().createQuery(UPDATE).setParameter("active", active).executeUpdate();
        });
        return WHEN_IDLE;
    }
}
