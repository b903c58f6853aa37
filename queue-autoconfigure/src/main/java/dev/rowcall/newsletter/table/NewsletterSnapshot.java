package dev.rowcall.newsletter.table;

import dev.rowcall.newsletter.NewsletterInfo;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.store.Tx;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A newsletter's counts, read in one statement. */
record NewsletterSnapshot(
        long id,
        String subject,
        String stored,
        Map<String, Long> counts,
        Map<String, Long> sentByNode,
        Optional<Instant> sendAt,
        Optional<String> stall,
        Deferrals deferrals)
        implements NewsletterInfo {

    private static final String COUNTS = """
            select r.status, r.processedBy, count(*) from RowcallRecipient r where r.lane = :id
            group by r.status, r.processedBy
            """;

    static Optional<NewsletterInfo> read(Tx tx, long id, NewsletterDefaults defaults) {
        Object[] newsletter = tx.jpa()
                .createQuery(
                        "select n.subject, n.status, n.sendAt, n.stall from RowcallNewsletter n where n.id = :id",
                        Object[].class)
                .setParameter("id", id)
                .getSingleResultOrNull();
        if (newsletter == null) {
            return Optional.empty();
        }
        Map<String, Long> counts = new HashMap<>();
        Map<String, Long> sentByNode = new TreeMap<>();
        for (Object[] group : tx.jpa()
                .createQuery(COUNTS, Object[].class)
                .setParameter("id", id)
                .getResultList()) {
            counts.merge((String) group[0], (Long) group[2], Long::sum);
            if ("SENT".equals(group[0]) && group[1] instanceof String node) {
                sentByNode.put(node, (Long) group[2]);
            }
        }
        String subject = Objects.toString(newsletter[0], defaults.subject());
        return Optional.of(new NewsletterSnapshot(
                id,
                subject,
                String.valueOf(newsletter[1]),
                counts,
                Collections.unmodifiableMap(sentByNode),
                Optional.ofNullable((Instant) newsletter[2]),
                Optional.ofNullable((String) newsletter[3]),
                Deferrals.read(tx, id, Integer.MAX_VALUE)));
    }

    /** The stored status trails the recipients by a moment, so it is worked out afresh. */
    @Override
    public NewsletterStatus status() {
        NewsletterStatus status = Stream.of(NewsletterStatus.values())
                .filter(known -> known.name().equals(stored))
                .findFirst()
                .orElse(NewsletterStatus.UNKNOWN);
        boolean followsRecipients = status == NewsletterStatus.NOT_SENT
                || status == NewsletterStatus.PROCESSING
                || status == NewsletterStatus.SENT;
        if (!followsRecipients || total() == 0) {
            return status;
        }
        if (notSent() == total()) {
            return NewsletterStatus.NOT_SENT;
        }
        return notSent() + processing() == 0 ? NewsletterStatus.SENT : NewsletterStatus.PROCESSING;
    }

    @Override
    public long notSent() {
        return counts.getOrDefault("NOT_SENT", 0L);
    }

    @Override
    public long processing() {
        return counts.getOrDefault("PROCESSING", 0L);
    }

    @Override
    public long sent() {
        return counts.getOrDefault("SENT", 0L);
    }

    @Override
    public long failed() {
        return counts.getOrDefault("FAILED", 0L);
    }

    @Override
    public long skipped() {
        return counts.getOrDefault("SKIPPED", 0L);
    }

    /** Read a moment after the counts, so it is held to them. */
    @Override
    public long deferred() {
        return Math.min(deferrals.count(), notSent());
    }

    @Override
    public Optional<String> whyDeferred() {
        return deferrals.why();
    }

    @Override
    public Optional<Instant> deferredUntil() {
        return deferrals.until();
    }

    @Override
    public long refused() {
        return Math.min(deferrals.refused(), notSent());
    }

    @Override
    public Optional<String> whyStalled() {
        return stall.filter(reason -> status() == NewsletterStatus.NOT_SENT || status() == NewsletterStatus.PROCESSING);
    }
}
