package dev.rowcall.newsletter.sending;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.relay.Evidence;
import dev.rowcall.newsletter.relay.LastReply;
import dev.rowcall.newsletter.store.RefusalRepository;
import dev.rowcall.store.Database;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/**
 * Moves recipients to the front of a newsletter's line, which is where the row in hand was. It never throws: a recipient who
 * is not moved is tried later, and that mail's own outcome matters more.
 */
final class SendingOrder {
    private static final Logger log = LoggerFactory.getLogger(SendingOrder.class);

    /** More than a round takes, since several workers and nodes reach for them at once. */
    private static final int PROBES = 16;

    private final Database database;
    private final Consumer<Hint> announcer;

    SendingOrder(Database database, Consumer<Hint> announcer) {
        this.database = database;
        this.announcer = announcer;
    }

    /**
     * Has refused recipients tried again while there is other mail to judge them by. After a stall, recipients from
     * elsewhere in the list come right behind them, in case it was a run of bad addresses.
     */
    void follow(Attempt accepted, Evidence.Findings findings) {
        if (findings.endedStall()) {
            accepted.endLanesRest();
        }
        Map<Long, LastReply> standings = findings.standings();
        if (standings.isEmpty()) {
            return;
        }
        Instant front = findings.endedStall() ? ahead(ahead(accepted.runAt())) : accepted.runAt();
        move(accepted, new Position(front, Collections.min(standings.keySet())), refusals -> {
            if (findings.endedStall()) {
                refusals.move(
                        refusals.someUntried(newsletter(accepted), standings.size() + PROBES), ahead(accepted.runAt()));
            }
            return refusals.judge(standings, front);
        });
    }

    void lineUp(Attempt refused, Evidence seen, Evidence.Probes probes) {
        if (probes != Evidence.Probes.AS_THEY_ARE) {
            Instant front = ahead(refused.runAt());
            move(
                    refused,
                    new Position(front, 0),
                    refusals -> refusals.move(
                            probes == Evidence.Probes.UNTRIED
                                    ? refusals.someUntried(newsletter(refused), PROBES)
                                    : seen.firstRefused(PROBES),
                            front));
        }
    }

    private void move(Attempt inHand, Position front, Function<RefusalRepository, Object> update) {
        try {
            database.unlessLocked(tx -> update.apply(new RefusalRepository(tx)));
            announcer.accept(Hint.due(Newsletters.QUEUE, Lane.of(newsletter(inHand)), front));
        } catch (DataAccessException error) {
            log.debug("Refused recipients were not moved to the front", error);
        }
    }

    private static Instant ahead(Instant runAt) {
        return runAt.minusMillis(1);
    }

    private static long newsletter(Attempt attempt) {
        return ((Delivery) attempt.content()).newsletterId();
    }
}
