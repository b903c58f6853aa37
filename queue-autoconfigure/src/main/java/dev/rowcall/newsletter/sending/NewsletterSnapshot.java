package dev.rowcall.newsletter.sending;

import dev.rowcall.newsletter.NewsletterInfo;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.store.Deferrals;
import dev.rowcall.newsletter.store.ProgressRepository;
import dev.rowcall.store.Transaction;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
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

    static Optional<NewsletterInfo> read(Transaction tx, long id, NewsletterDefaults defaults) {
        ProgressRepository progress = new ProgressRepository(tx);
        return progress.find(id, defaults.subject()).map(newsletter -> {
            Map<String, Long> counts = new HashMap<>();
            Map<String, Long> sentByNode = new TreeMap<>();
            for (ProgressRepository.Share share : progress.shares(id)) {
                counts.merge(share.status(), share.count(), Long::sum);
                if (share.status().equals("SENT") && share.node() != null) {
                    sentByNode.put(share.node(), share.count());
                }
            }
            return new NewsletterSnapshot(
                    id,
                    newsletter.subject(),
                    newsletter.status(),
                    counts,
                    Collections.unmodifiableMap(sentByNode),
                    Optional.ofNullable(newsletter.sendAt()),
                    Optional.ofNullable(newsletter.stall()),
                    progress.deferrals(id, Integer.MAX_VALUE));
        });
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
        if (notSent() > 0 && notSent() + skipped() == total()) {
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
