package dev.rowcall.newsletter.sending;

import dev.rowcall.newsletter.store.NewsletterStore;
import dev.rowcall.store.Database;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/** Says why a newsletter's sending has stalled: in its row for all nodes, and in memory for this node's health. */
public final class Stalls {
    private static final Logger log = LoggerFactory.getLogger(Stalls.class);
    private static final int LONGEST_REASON = 1_000;

    /** A node that is still stalled meets its reason again within this time. */
    private static final Duration REMEMBERED = Duration.ofMinutes(2);

    private record Stall(String reason, long at) {}

    private final Database database;
    private final Map<Long, Stall> stalls = new ConcurrentHashMap<>();

    public Stalls(Database database) {
        this.database = database;
    }

    /** Why this node cannot hand over some newsletter's mail, if that is no fault of its recipients. */
    public Optional<String> latest() {
        stalls.values().removeIf(stall -> System.nanoTime() - stall.at() > REMEMBERED.toNanos());
        return stalls.values().stream().max(Comparator.comparingLong(Stall::at)).map(Stall::reason);
    }

    String reason(OpenNewsletter newsletter) {
        Stall stall = stalls.get(newsletter.row.id());
        return stall == null ? "sending is stalled" : stall.reason();
    }

    void report(OpenNewsletter newsletter, String reason) {
        if (stalls.put(newsletter.row.id(), new Stall(reason, System.nanoTime())) == null) {
            log.warn(
                    "Newsletter {} is stalled, and goes on by itself when that is over: {}",
                    newsletter.row.id(),
                    reason);
        }
        newsletter.stalled.set(true);
        store(newsletter, reason.substring(0, Math.min(reason.length(), LONGEST_REASON)));
    }

    void clear(OpenNewsletter newsletter) {
        boolean here = !stalls.isEmpty() && stalls.remove(newsletter.row.id()) != null;
        if (newsletter.stalled.getAndSet(false) || here) {
            store(newsletter, null);
        }
    }

    /** Never throws, since the mail's own outcome matters more. */
    private void store(OpenNewsletter newsletter, @Nullable String reason) {
        try {
            database.unlessLocked(tx -> NewsletterStore.newsletters(tx).setStall(newsletter.row.id(), reason));
        } catch (DataAccessException error) {
            log.debug("The newsletter's stall was not stored", error);
        }
    }
}
