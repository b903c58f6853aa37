package dev.rowcall.newsletter.table;

import dev.rowcall.engine.Chore;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.Outcome;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.store.Database;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps {@code newsletter_status} in step with the recipients, for programs that read the table. Sending never depends
 * on it: recipients are due under all three of the statuses that it sets.
 */
public final class NewsletterStatuses implements EngineObserver {

    private static final Duration AFTER_ACTIVITY = Duration.ofMillis(250);
    private static final Duration WHEN_IDLE = Duration.ofSeconds(5);

    /**
     * One test per status, since each has an index of its own, and per newsletter, since a test that is joined to many
     * may be planned as a read of the whole index.
     */
    private static final String HAS =
            "exists (select 1 from RowcallRecipient r where r.lane = :id and r.status = '%s')";

    private static final String WAITING = HAS.formatted("NOT_SENT");
    private static final String RUNNING = HAS.formatted("PROCESSING");
    private static final String ENDED =
            Stream.of("SENT", "FAILED", "SKIPPED").map(HAS::formatted).collect(Collectors.joining(" or ", "(", ")"));

    /** For a newsletter that was just seen with waiting recipients. If that is out of date, it errs towards unfinished. */
    private static final String UPDATE_WAITING =
            update("case when %s or %s then 'PROCESSING' else 'NOT_SENT' end".formatted(RUNNING, ENDED));

    /**
     * One statement, so that a row that changes its status meanwhile cannot make it look finished. With no recipients it
     * stays as it is: another program may be about to add them.
     */
    private static final String UPDATE_OTHER =
            update("case when %s then 'PROCESSING' when %s then n.status when %s then 'SENT' else n.status end"
                    .formatted(RUNNING, WAITING, ENDED));

    private static final List<String> UNDER_WAY = List.of(
            "select n.id from RowcallNewsletter n where n.status in ('NOT_SENT', 'PROCESSING')",
            "select distinct r.lane from RowcallRecipient r where r.status = 'PROCESSING'");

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
            Map<Long, String> updates = new TreeMap<>();
            for (String query : UNDER_WAY) {
                tx.jpa().createQuery(query, Long.class).getResultList().forEach(id -> updates.put(id, UPDATE_OTHER));
            }
            database.dialect()
                    .poll(tx, table, List.of(Newsletters.QUEUE))
                    .forEach(waiting -> updates.put(waiting.lane(), UPDATE_WAITING));
            updates.forEach((id, update) ->
                    tx.jpa().createQuery(update).setParameter("id", id).executeUpdate());
            return updates;
        });
        return WHEN_IDLE;
    }

    private static String update(String status) {
        return """
                update RowcallNewsletter n set n.status = %1$s, n.statusDate = instant
                where n.id = :id and n.status in %2$s and n.status <> %1$s
                """.formatted(status, RowcallNewsletter.SENDING);
    }
}
